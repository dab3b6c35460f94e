"""Draws the arena's textures into examples/arena/art. The same script always gives the same files."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from art_files import write_png

FOLDER = Path(__file__).resolve().parent.parent / "examples/arena/art"
SIDE = 256

Color = tuple[float, float, float]
# From a place, each way from 0 to 1, to its sRGB colour and its height in texels.
Pattern = Callable[[float, float], tuple[Color, float]]


def dice(*cell: int) -> float:
    return random.Random(repr(cell)).random()


def noise(x: float, y: float, columns: int, rows: int) -> float:
    """Smooth, from 0 to 1, and seamless at the edges."""
    column, across = divmod(x * columns, 1)
    row, down = divmod(y * rows, 1)
    return sum(dice(int(column + i) % columns, int(row + j) % rows) * (across if i else 1 - across) * (down if j else 1 - down)
               for i in (0, 1) for j in (0, 1))


def shade(color: Color, factor: float) -> Color:
    return color[0] * factor, color[1] * factor, color[2] * factor


def blocks(columns: int, rows: int, stone: Color, mortar: Color) -> Pattern:
    def pattern(x: float, y: float) -> tuple[Color, float]:
        row, down = divmod(y * rows, 1)
        column, across = divmod(x * columns + row / 2, 1)
        inset = SIDE * min(min(across, 1 - across) / columns, min(down, 1 - down) / rows)
        if inset < 1:
            return mortar, 0
        wear = noise(x, y, 32, 32)
        tone = 0.84 + 0.2 * dice(int(column) % columns, int(row), rows) + 0.08 * wear
        return shade(stone, tone), 0.6 * min(inset, 3) + 0.6 * wear
    return pattern


def crate(x: float, y: float) -> tuple[Color, float]:
    wood = (0.72, 0.52, 0.3)
    inset = SIDE * min(x, 1 - x, y, 1 - y, abs(x - y) + 0.05)
    if inset < 32:
        return shade(wood, 0.8 + 0.12 * noise(x, y, 24, 24)), 3 + min(32 - inset, 2)
    plank, across = divmod(x * 6, 1)
    gap = min(SIDE * min(across, 1 - across) / 6, 2) / 2
    grain = 0.85 + 0.1 * dice(int(plank)) + 0.18 * noise(x, y, 64, 4)
    return shade(wood, (0.5 + 0.5 * gap) * min(0.4 + inset / 64, 1) * grain), gap


def write_material(name: str, pattern: Pattern) -> None:
    points = [pattern((x + 0.5) / SIDE, (y + 0.5) / SIDE) for y in range(SIDE) for x in range(SIDE)]

    def height(x: int, y: int) -> float:
        return points[y % SIDE * SIDE + x % SIDE][1]

    def normal(x: int, y: int) -> Color:
        right, up = (height(x - 1, y) - height(x + 1, y)) / 2, (height(x, y + 1) - height(x, y - 1)) / 2
        length = 2 * math.hypot(right, up, 1)
        return 0.5 + right / length, 0.5 + up / length, 0.5 + 1 / length

    write_png(FOLDER / f"{name}.png", SIDE, [value for color, _ in points for value in color])
    write_png(FOLDER / f"{name}_normal.png", SIDE, [value for y in range(SIDE) for x in range(SIDE) for value in normal(x, y)])


if __name__ == "__main__":
    write_material("paving", blocks(4, 4, (0.6, 0.58, 0.53), (0.33, 0.33, 0.27)))
    write_material("bricks", blocks(4, 10, (0.68, 0.47, 0.35), (0.55, 0.52, 0.47)))
    write_material("crate", crate)
