"""Draws the island's heightmap and ground into examples/island/art. The same script always gives the same files."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from art_files import Vector, add, write_png

FOLDER = Path(__file__).resolve().parent.parent / "examples/island/art"
# As the terrain in land.json has them. Heights are from the sea.
SIZE, LOWEST, HEIGHT_SCALE = 720, -14, 128
SAMPLES, SIDE = 513, 256

DICE = random.Random(1)
LATTICE = [DICE.random() for _ in range(256 * 256)]


def ramp(low: float, high: float, value: float) -> float:
    share = max(0.0, min(1.0, (value - low) / (high - low)))
    return share * share * (3 - 2 * share)


def noise(x: float, y: float, period: int = 256) -> float:
    """Smooth, from 0 to 1, with features about 1 across."""
    left, top = math.floor(x), math.floor(y)
    across, down = ramp(0, 1, x - left), ramp(0, 1, y - top)
    a, b, c, d = (LATTICE[(top + j) % period * 256 + (left + i) % period] for j in (0, 1) for i in (0, 1))
    return a + (b - a) * across + (c - a) * down + (a - b - c + d) * across * down


def rough(x: float, y: float, octaves: int, shape: Callable[[float], float] = lambda value: value - 0.5) -> float:
    total = 0.0
    for octave in range(octaves):
        total += shape(noise(x, y)) / 2.1**octave
        x, y = 1.6 * x + 1.2 * y + 7, 1.6 * y - 1.2 * x + 3
    return total


def find_height(x: float, z: float) -> float:
    """A mountain in the north, and two arms round a bay: cliffs on the west and meadows on the east."""
    def inland(at_x: float, at_z: float, reach_x: float, reach_z: float) -> float:
        return min(reach_x, reach_z) * (1 - math.hypot((x - at_x) / reach_x, (z - at_z) / reach_z))

    parts = inland(-10, -140, 270, 135), inland(-135, 5, 46, 105), inland(165, 20, 105, 170), inland(-150, 150, 11, 13)
    shore = 14 * math.log(sum(math.exp(part / 14) for part in parts)) + 20 * rough(x / 60, z / 60, 4)
    beach = 0.1 * min(shore, 22) if shore > 0 else LOWEST * (1 - math.exp(shore / 90)) * 1.1
    hills = ramp(14, 85, shore) * (13 + 16 * rough(x / 90 + 40, z / 90, 4))
    ridges = rough(x / 85 + 9, z / 85 + 5, 6, lambda value: (1 - abs(2 * value - 1))**2) / 1.9
    peak = math.exp(-((x + 70) / 115)**2 - ((z + 150) / 72)**2)
    cliffs = ramp(-80, -112, x) * ramp(-5, 11, shore + 9 * rough(x / 11, z / 11, 3)) * (13 + 5 * rough(x / 30, z / 30, 3))
    crags = min(cliffs / 6, 1) * 2.2 + 7 * ramp(0.15, 0.6, peak)
    cliffs += crags * (rough(x / 19, z / 19, 4, lambda value: abs(2 * value - 1)) - 0.6)
    edge = ramp(SIZE / 2, SIZE / 2 - 50, max(abs(x), abs(z)))
    return LOWEST + edge * (beach + hills + cliffs + ramp(0, 70, shore) * peak * (42 + 52 * ridges) - LOWEST)


def grain(x: float, y: float, first: int, persistence: float) -> float:
    """Seamless, and about 0."""
    periods = [first << octave for octave in range(8) if first << octave <= SIDE]
    return sum((noise(x * period + 3 * i, y * period, period) - 0.5) * persistence**i for i, period in enumerate(periods))


def blend(first: Vector, second: Vector, share: float, brightness: float) -> Vector:
    return add((0, 0, 0), add(first, add(second, first, -1), share), brightness)


def sand(x: float, y: float) -> Vector:
    ripples = math.sin(2 * math.pi * (14 * y + 3 * x + 1.5 * grain(x, y, 4, 0.3)))
    return blend((0.86, 0.8, 0.66), (0.77, 0.7, 0.56), 0.5 + grain(y, x, 4, 0.7), 1 + 0.03 * ripples + 0.06 * grain(x, y, 128, 1))


def grass(x: float, y: float) -> Vector:
    return blend((0.3, 0.42, 0.15), (0.46, 0.51, 0.21), ramp(-0.5, 0.6, grain(x, y, 4, 0.7)), 1 + 0.2 * grain(y, x, 64, 1.1))


def rock(x: float, y: float) -> Vector:
    def relief(down: float) -> float:
        beds = noise(4 * x, 16 * (y + down) + 3 * grain(x, y + down, 4, 0.5), 4)
        return 0.5 * beds + abs(grain(x, y + down, 4, 0.62))

    lit = max(-0.3, min(0.3, 3.5 * (relief(0.004) - relief(0))))
    return blend((0.4, 0.39, 0.37), (0.52, 0.48, 0.41), ramp(-0.4, 0.4, grain(y, x, 2, 0.6)), 0.55 + 0.8 * relief(0) + lit)


def write_heightmap() -> None:
    places = [SIZE * (i / (SAMPLES - 1) - 0.5) for i in range(SAMPLES)]
    # Steps of 3 cm are fine enough, and leave the file much smaller.
    shares = [round((find_height(x, z) - LOWEST) / HEIGHT_SCALE * 4096) * 16 / 65535 for z in places for x in places]
    write_png(FOLDER / "heights.png", SAMPLES, shares, bits=16)


if __name__ == "__main__":
    write_heightmap()
    for ground in (sand, grass, rock):
        write_png(FOLDER / f"{ground.__name__}.png", SIDE,
                  [value for y in range(SIDE) for x in range(SIDE) for value in ground(x / SIDE, y / SIDE)])
