"""Synthesises the arena's sounds into examples/arena/art. The same script always gives the same files."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from art_files import write_wav

FOLDER = Path(__file__).resolve().parent.parent / "examples/arena/art"
RATE = 22050
WIND_RATE = 11025  # It has nothing high in it, and can be twice as long for the bytes.

Signal = list[float]
Curve = Callable[[float], float]  # Of the time in seconds.


def noise(seconds: float, seed: str, rate: int = RATE) -> Signal:
    dice = random.Random(seed)
    return [2 * dice.random() - 1 for _ in range(round(seconds * rate))]


def band(signal: Signal, hertz: Curve, sharpness: float, rate: int = RATE) -> Signal:
    """A state-variable band-pass filter, which stays stable while its centre moves."""
    first = second = 0.0
    passed = []
    for i, sample in enumerate(signal):
        gain = math.tan(math.pi * hertz(i / rate) / rate)
        middle = (first + gain * (sample - second)) / (1 + gain * (gain + 1 / sharpness))
        first, second = 2 * middle - first, second + 2 * gain * middle
        passed.append(middle / sharpness)
    return passed


def shape(signal: Signal, level: Curve, rate: int = RATE) -> Signal:
    return [sample * level(i / rate) for i, sample in enumerate(signal)]


def strike(decay: float, attack: float = 0.001) -> Curve:
    return lambda t: (1 - math.exp(-t / attack)) * math.exp(-t / decay)


def tone(seconds: float, hertz: Curve, harmonics: Callable[[int, float], float] = lambda n, t: 1, count: int = 1) -> Signal:
    phase = 0.0
    signal = []
    for i in range(round(seconds * RATE)):
        signal.append(sum(harmonics(n, i / RATE) * math.sin(n * phase) for n in range(1, count + 1)))
        phase += math.tau * hertz(i / RATE) / RATE
    return signal


def mix(*parts: tuple[float, float, Signal]) -> Signal:
    """Each part is its start in seconds, its peak, and its signal."""
    mixed = [0.0] * max(round(start * RATE) + len(signal) for start, _, signal in parts)
    for start, peak, signal in parts:
        scale = peak / max(abs(sample) for sample in signal)
        for i, sample in enumerate(signal, round(start * RATE)):
            mixed[i] += scale * sample
    return mixed


def thud(hertz: float, decay: float) -> Signal:
    return shape(tone(6 * decay, lambda t: hertz * (1 + math.exp(-t / 0.012))), strike(decay))


def scuff(seed: str, hertz: float, decay: float, attack: float = 0.001) -> Signal:
    return shape(band(noise(6 * decay, seed), lambda t: hertz, 0.9), strike(decay, attack))


def clank(seed: str, hertz: float, decay: float) -> Signal:
    """A steel plate: partials in no harmonic series, of which the high ones die first."""
    dice = random.Random(seed)
    ratios = [ratio * (0.97 + 0.06 * dice.random()) for ratio in (1, 1.47, 2.09, 2.56, 3.39, 4.21, 5.43, 6.8)]
    return [sum(math.sin(math.tau * hertz * ratio * i / RATE) * math.exp(-i / RATE * ratio ** 0.6 / decay) / ratio ** 0.5
                for ratio in ratios if hertz * ratio < 0.45 * RATE) for i in range(round(5 * decay * RATE))]


def step() -> Signal:
    return mix((0, 1, thud(85, 0.022)), (0, 0.7, scuff("heel", 700, 0.014)), (0.045, 0.3, scuff("sole", 1900, 0.025, 0.006)),
               (0.03, 0.07, clank("greave", 2300, 0.035)))


def swing() -> Signal:
    def speed(t: float) -> float:
        return math.exp(-((t - 0.15) / (0.06 if t < 0.15 else 0.08)) ** 2)

    air = band(band(noise(0.38, "air"), lambda t: 300 + 1100 * speed(t), 1.5), lambda t: 350 + 1300 * speed(t), 1.5)
    edge = band(noise(0.38, "edge"), lambda t: 1800 + 1500 * speed(t), 14)
    return mix((0, 1, shape(air, speed)), (0, 0.25, shape(edge, lambda t: speed(t) ** 2)))


def hit() -> Signal:
    return mix((0, 0.8, scuff("bite", 3200, 0.008)), (0, 0.8, thud(120, 0.035)), (0, 0.7, clank("plate", 610, 0.07)),
               (0.002, 0.45, clank("blade", 1370, 0.12)))


def alert() -> Signal:
    """A horn call that rises a fifth. Brass is brighter the harder it is blown."""
    def note(hertz: float, seconds: float) -> Signal:
        def breath(t: float) -> float:
            return max(0, min(1, t / 0.035, (seconds - t) / 0.09))

        return tone(seconds, lambda t: hertz * (1 - 0.07 * math.exp(-t / 0.025) + 0.004 * math.sin(math.tau * 5.5 * t)),
                    lambda n, t: math.pow(breath(t), 1 + 0.3 * n) * math.exp(-((n * hertz - 700) / 1300) ** 2) / n, 14)

    return mix((0, 0.8, note(220, 0.22)), (0.18, 1, note(330, 0.52)), (0, 0.04, scuff("lips", 1500, 0.05)))


def fall() -> Signal:
    """The knees, the body, and then the armour settling."""
    rattles = [(start, peak, clank(f"rattle {start}", hertz, 0.05)) for start, peak, hertz in (
        (0.01, 0.2, 820), (0.2, 0.45, 470), (0.24, 0.3, 1040), (0.35, 0.25, 690), (0.45, 0.16, 1420), (0.52, 0.1, 1390),
        (0.57, 0.05, 1440))]
    return mix((0, 0.5, thud(80, 0.04)), (0, 0.3, scuff("knees", 600, 0.025)), (0.19, 1, thud(58, 0.08)),
               (0.19, 0.6, scuff("body", 380, 0.06)), *rattles)


def wind() -> Signal:
    """Everything repeats in `seconds`. It is filtered twice round, and the second lap ends as it begins."""
    seconds = 7

    def gust(t: float) -> float:
        turn = math.tau * t / seconds
        return 0.5 + 0.27 * math.sin(turn) + 0.15 * math.sin(2 * turn + 1) + 0.07 * math.sin(5 * turn + 2)

    def layer(seed: str, low: float, high: float, sharpness: float) -> Signal:
        signal = 2 * noise(seconds, seed, WIND_RATE)
        for _ in range(2):
            signal = band(signal, lambda t: low + (high - low) * gust(t), sharpness, WIND_RATE)
        return shape(signal, lambda t: 0.3 + gust(t), WIND_RATE)[seconds * WIND_RATE:]

    return mix((0, 1, layer("rumble", 90, 190, 0.7)), (0, 0.7, layer("rush", 300, 800, 0.8)),
               (0, 0.25, layer("whistle", 480, 900, 9)))


def write_one_shot(name: str, signal: Signal, peak: float) -> None:
    end = (len(signal) - 1) / RATE
    write_wav(FOLDER / f"{name}.wav", shape(signal, lambda t: min(1, t / 0.0005, (end - t) / 0.02)), peak, RATE)


if __name__ == "__main__":
    write_one_shot("step", step(), 0.6)
    write_one_shot("swing", swing(), 0.7)
    write_one_shot("hit", hit(), 0.9)
    write_one_shot("alert", alert(), 0.7)
    write_one_shot("fall", fall(), 0.9)
    write_wav(FOLDER / "wind.wav", wind(), 0.6, WIND_RATE)
