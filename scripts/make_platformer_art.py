"""Makes the platformer's pictures, sprite sheet and sounds in examples/platformer/art."""

import json
import math
import random
from collections.abc import Callable
from pathlib import Path

from art_files import write_png, write_wav

FOLDER = Path(__file__).resolve().parent.parent / "examples/platformer/art"
TILE = 16
COLUMNS = 8
RATE = 11025

PALETTE = {
    "k": 0x241B2F, "w": 0xFFF8EC, "r": 0xE0433A, "R": 0xA32A35, "f": 0xF7C59A, "b": 0x3F6FD1, "B": 0x2B4590,
    "y": 0xFFD447, "Y": 0xD98E1F, "l": 0xA5DB52, "g": 0x56AD42, "G": 0x2E7547, "e": 0xA8703F, "d": 0x8A5636,
    "D": 0x653C30, "h": 0xC9CEDB, "s": 0x939BB0, "S": 0x616680, "p": 0xC66FE0, "P": 0x8643B5, "a": 0x4AA3DF,
    "A": 0x3479BF, "c": 0xD8F1FA, "t": 0xE3B778, "m": 0x93B5DC, "M": 0x82A4D0, "n": 0x6FB096, "N": 0x5C9C8B,
    "1": 0x6DB7EE, "2": 0x84C5F2, "3": 0x9DD3F5, "4": 0xB9E1F6,
}

Painter = Callable[[int, int], str]  # A letter of the palette, or "." for nothing.


def write(name: str, width: int, height: int, paint: Painter) -> None:
    letters = (paint(x, y) for y in range(height) for x in range(width))
    texels = (PALETTE[letter] << 8 | 255 if letter != "." else 0 for letter in letters)
    write_png(FOLDER / name, width, [part / 255 for texel in texels for part in texel.to_bytes(4, "big")], height=height)


def write_atlas(name: str, cells: list[Painter]) -> None:
    def paint(x: int, y: int) -> str:
        index = y // TILE * COLUMNS + x // TILE
        return cells[index](x % TILE, y % TILE) if index < len(cells) else "."

    write(name, COLUMNS * TILE, math.ceil(len(cells) / COLUMNS) * TILE, paint)


def drawing(text: str, lift: int = 0) -> Painter:
    """Rows with spaces between, standing in the middle of a cell's bottom edge."""
    rows = text.split()
    left, top = (TILE - len(rows[0])) // 2, TILE - len(rows) - lift
    return lambda x, y: rows[y - top][x - left] if 0 <= y - top < len(rows) and 0 <= x - left < len(rows[0]) else "."


def earth(surface: Callable[[int], int], edge: int = -1) -> Painter:
    def paint(x: int, y: int) -> str:
        depth = y - surface(x)
        turf = 4 + (1, 2, 1, 0, 0, 1, 0, 0)[x % 8]
        if depth < 0 or (x == edge and depth == 0):
            return "."
        if depth <= turf:
            return "G" if x == edge or depth == turf else "l" if depth < 2 else "g"
        speck = random.Random(x // 2 * 31 + y).random()
        return "D" if x == edge or depth == turf + 1 or speck < 0.05 else "e" if speck > 0.93 else "d"
    return paint


def stone(x: int, y: int) -> str:
    along = (x + y // 8 * 8) % TILE
    return "S" if y % 8 == 7 or along == 15 else "h" if y % 8 == 0 or along == 0 else "s"


def crumbling(cracks: int) -> Painter:
    def paint(x: int, y: int) -> str:
        is_crack = any(x == at + (0, 0, 1, 1, 0, -1, -1, 0)[(y + at) % 8] for at in (7, 3, 12)[:cracks])
        if y > 9:
            return "."
        return "D" if x == 15 or y == 9 or (is_crack and y > 3 - cracks) else "e" if y > 6 else "t"
    return paint


def water(phase: int) -> Painter:
    def paint(x: int, y: int) -> str:
        depth = y - 4 - round(math.sin((x + phase) * math.tau / TILE))
        return "." if depth < 0 else "c" if depth == 0 else "a" if depth < 7 else "A"
    return paint


def bush(left: int) -> Painter:
    def paint(x: int, y: int) -> str:
        depth = max(size - math.hypot(x + left - at, y - 14) for at, size in ((7, 6.5), (16, 9.5), (25, 6)))
        return "." if depth < 0 else "g" if depth < 1.5 or (x * 3 + y * 5) % 17 == 0 else "G"
    return paint


def make_tiles() -> list[Painter]:
    level, deep = (lambda x: 0), (lambda x: -TILE)
    return [
        earth(level), earth(level, 0), earth(level, 15), earth(deep), earth(deep, 0), earth(deep, 15), stone, crumbling(1),
        earth(lambda x: 15 - x), earth(lambda x: x), earth(lambda x: -1 - x), earth(lambda x: x - TILE),
        drawing("..l...... l.g...l.. g.g.l.g.l .ggg.gg.g"), drawing(".w...... wyw...r. .w...ryr .g....r. .gg..gg. .g....g."),
        bush(0), crumbling(3),
        *(water(phase) for phase in (0, 4, 8, 12)), lambda x, y: "A", bush(TILE),
    ]


HEAD = """...kkkkk.... ..kbbbbbk... .kbbwbbbbk.. .kBBBBBBBk.. .kDDfffffkk. .kDffkffkk.. .kDffkffkk.. ..kffffffk.. """
DAZED = HEAD.replace(".kDffkffkk.. .kDffkffkk..", ".kDfffffffk. .kDfkkfkkfk.")
STANDING = ".kyyyyyyk... kfkrrrrrkfk. .kkrrrrrkk.. ..kRRkRRk... ..kDDkDDDk.. ..kkkkkkkk.."
STRIDING = "yyyyyyyyk... .kkrrrrrkfk. kfkrrrrrkk.. .kRRRkRRRk.. kDDkk.kDDDk. kkk....kkkk."
PASSING = "y.kyyyyyk... .ykrrfrrk... ..krrkrrk... ...kRRRk.... ...kDDDDk... ...kkkkkk..."
LEAPING = "kfkyyyyykfk. .ykrrrrrkk.. y.krrrrrRk.. ..kRRkkDDk.. .kDDk..kk... .kkk........"
SLIME = """....kkkkkk.... ..kkppppppkk.. .kppwppppppPk. .kpwpppppppPk. kpppppwkpwkpPk kpppppwkpwkpPk kppppppppppPPk
kPPppppppPPPPk .kkkkkkkkkkkk."""


def coin(half_width: float) -> Painter:
    def paint(x: int, y: int) -> str:
        reach = math.hypot((x - 7.5) / half_width, (y - 7.5) / 5.5)
        return "." if reach > 1 else "Y" if reach > 0.75 or (x == 8 and 4 < y < 11) else "w" if x + y < 13 else "y"
    return paint


def flag(colours: str, phase: float, top: int) -> Painter:
    def paint(x: int, y: int) -> str:
        row = y - top - round(math.sin(0.8 * x + phase) * (x - 4) / 10)
        if 4 < x < 15 and 0 <= row < 6:
            return colours[(x // 2 + row // 2) % len(colours)]
        return {3: "h", 4: "S"}.get(x, ".")
    return paint


def spikes(x: int, y: int) -> str:
    return "." if y < 7 + 4 * abs(x % 4 - 1.5) else "S" if y == 15 else "w" if x % 4 < 2 else "s"


def plank(left: int) -> Painter:
    def paint(x: int, y: int) -> str:
        along = min(x + left, 3 * TILE - 1 - x - left)
        if y > 7:
            return "."
        return "k" if y == 7 or along == 0 else "s" if along in (4, 5) else "t" if y < 2 else "e" if y < 5 else "d"
    return paint


def make_clips() -> dict[str, list[tuple[Painter, int]]]:
    """Each frame with its milliseconds."""
    return {
        "stand": [(drawing(HEAD + STANDING), 700), (drawing(HEAD + STANDING.replace("..kRRkRRk... ", "")), 400)],
        "run": [(drawing(HEAD + STRIDING, 1), 110), (drawing(HEAD + PASSING), 90)],
        "leap": [(drawing(HEAD + LEAPING), 100)],
        "hurt": [(drawing(DAZED + LEAPING), 100)],
        "crawl": [(drawing(SLIME), 300), (drawing(SLIME.replace(".kpwpppppppPk. ", "")), 300)],
        "spin": [(coin(width), time) for width, time in ((5.5, 300), (4, 90), (1.6, 90), (4, 90))],
        "spikes": [(spikes, 100)],
        "lowered": [(flag("s", 0, 8), 100)],
        "raised": [(flag("r", phase, 1), 220) for phase in (0, math.pi)],
        "plank": [(plank(left), 100) for left in (0, TILE, 2 * TILE)],
        "goal": [(flag("wk", phase, 1), 220) for phase in (0, math.pi)],
    }


def write_sheet(clips: dict[str, list[tuple[Painter, int]]]) -> None:
    """In the form that Aseprite exports."""
    frames: list[str] = []
    tags: list[str] = []
    for name, clip in clips.items():
        tags.append(json.dumps({"name": name, "from": len(frames), "to": len(frames) + len(clip) - 1, "direction": "forward"}))
        for _, duration in clip:
            row, column = divmod(len(frames), COLUMNS)
            rect = {"x": column * TILE, "y": row * TILE, "w": TILE, "h": TILE}
            frames.append(json.dumps({"frame": rect, "duration": duration}))
    write_atlas("things.png", [painter for clip in clips.values() for painter, _ in clip])
    listed = [",\n  ".join(lines) for lines in (frames, tags)]
    (FOLDER / "things.json").write_text(
        f'{{"frames": [\n  {listed[0]}],\n"meta": {{"image": "things.png", "frameTags": [\n  {listed[1]}]}}}}\n')


def sky(x: int, y: int) -> str:
    return "1234"[min(3, (y + (x + y) % 2 * 4) // 48)]


def clouds(x: int, y: int) -> str:
    puffs = ((30, 7), (42, 11), (55, 8), (64, 5), (170, 6), (181, 9), (192, 6))
    base = 40 if x < 128 else 18
    return "." if y > base or all(math.hypot(x - at, y - base + 2) > size for at, size in puffs) else "c" if y > base - 3 else "w"


def mountains(x: int, y: int) -> str:
    top, at = min((peak + 0.8 * abs((x - at + 128) % 256 - 128), at) for at, peak in ((40, 4), (105, 30), (170, 14), (222, 40)))
    is_lit = (x - at + 128) % 256 - 128 < (y - top) // 6 % 2 * 2
    return "." if y < top else ("c" if is_lit else "4") if y < 24 + x // 3 % 3 else "m" if is_lit else "M"


def hills(x: int, y: int) -> str:
    depth = y - 16 - 9 * math.sin(x * math.tau / 256) - 6 * math.sin(x * math.tau * 3 / 256 + 1)
    return "." if depth < 0 else "n" if depth < 10 + (x + y) % 2 * 4 else "N"


def write_tune(name: str, notes: list[tuple[float, float, float]]) -> None:
    """Square waves, each gliding from one pitch to another for some seconds."""
    signal: list[float] = []
    for start, end, seconds in notes:
        count = round(seconds * RATE)
        for i in range(count):
            turns = (start + (end - start) * i / count / 2) * i / RATE
            signal.append((1 if turns % 1 < 0.5 else -1) * (1 - i / count))
    write_wav(FOLDER / f"{name}.wav", signal, 0.2, RATE)


if __name__ == "__main__":
    write_atlas("tiles.png", make_tiles())
    write_sheet(make_clips())
    write("sky.png", 16, 240, sky)
    write("clouds.png", 256, 48, clouds)
    write("mountains.png", 256, 160, mountains)
    write("hills.png", 256, 112, hills)
    write_tune("jump", [(260, 620, 0.14)])
    write_tune("coin", [(988, 988, 0.06), (1480, 1480, 0.2)])
    write_tune("stomp", [(300, 90, 0.12)])
    write_tune("hurt", [(420, 300, 0.1), (300, 70, 0.35)])
    write_tune("flag", [(pitch, pitch, 0.11) for pitch in (523, 659, 784, 1047)])
