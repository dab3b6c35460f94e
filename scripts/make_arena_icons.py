#!/usr/bin/env python3
"""Draws the arena's HUD icons and the frame of its dialogue box into examples/arena/art."""

import math
from collections.abc import Callable
from pathlib import Path

from art_files import Vector, write_png

CELL = 64
# The distance from a point to a shape's edge, negative inside. A cell runs from -1 to 1, with Y down.
Shape = Callable[[float, float], float]
Layers = list[tuple[Shape, Vector]]


def disc(cx: float, cy: float, radius: float) -> Shape:
    return lambda x, y: math.hypot(x - cx, y - cy) - radius


def box(cx: float, cy: float, half_width: float, half_height: float, radius: float) -> Shape:
    def distance(x: float, y: float) -> float:
        dx, dy = abs(x - cx) - half_width + radius, abs(y - cy) - half_height + radius
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
    return distance


def convex(*corners: Vector) -> Shape:
    """The corners go clockwise."""
    edges = list(zip(corners, corners[1:] + corners[:1]))
    return lambda x, y: max(((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0])) / math.dist(a, b) for a, b in edges)


def turned(shape: Shape) -> Shape:
    """By an eighth of a turn, clockwise."""
    return lambda x, y: shape((x + y) / math.sqrt(2), (y - x) / math.sqrt(2))


def ring(shape: Shape, width: float) -> Shape:
    return lambda x, y: abs(shape(x, y) + width / 2) - width / 2


def union(*shapes: Shape) -> Shape:
    return lambda x, y: min(shape(x, y) for shape in shapes)


def shade(layers: Layers, column: int, row: int) -> Vector:
    """Clear texels take the lowest layer's colour, so that filtering leaves no dark fringe."""
    x, y = (2 * column + 1) / CELL - 1, (2 * row + 1) / CELL - 1
    color, alpha = layers[0][1][:3], 0.0
    for shape, paint in layers:
        cover = max(0.0, min(1.0, 0.5 - shape(x, y) * CELL / 2)) * paint[3]
        alpha = cover + alpha * (1 - cover)
        if cover > 0:
            color = tuple(old + (new - old) * cover / alpha for old, new in zip(color, paint))
    return *color, alpha


def write_sheet(path: Path, cells: list[Layers]) -> None:
    across = math.isqrt(len(cells))
    side = across * CELL
    write_png(path, side, [value for y in range(side) for x in range(side)
                           for value in shade(cells[y // CELL * across + x // CELL], x % CELL, y % CELL)])


def main() -> None:
    red, steel, dark, gold = (0.93, 0.26, 0.24, 1), (0.8, 0.84, 0.9, 1), (0.1, 0.11, 0.15, 1), (0.95, 0.72, 0.3, 1)
    point = convex((0, -0.3), (0.71, 0.03), (0, 0.82), (-0.71, 0.03))
    heart: Layers = [
        (union(disc(-0.37, -0.28, 0.46), disc(0.37, -0.28, 0.46), point), red),
        (disc(-0.42, -0.38, 0.14), (1, 0.7, 0.66, 1))]
    bolt: Layers = [
        (turned(box(0, 0.15, 0.07, 0.85, 0.04)), (0.78, 0.58, 0.36, 1)),
        (turned(convex((0, -1.15), (0.27, -0.5), (-0.27, -0.5))), steel),
        (turned(convex((0, 0.35), (0.25, 0.62), (0.25, 0.95), (-0.25, 0.95), (-0.25, 0.62))), red)]
    helmet: Layers = [
        (union(disc(0, -0.15, 0.66), box(0, 0.32, 0.66, 0.48, 0.14)), steel),
        (union(box(0, -0.02, 0.48, 0.1, 0.08), box(0, 0.42, 0.1, 0.4, 0.02)), dark)]
    sunstone: Layers = [
        (convex((0, -0.86), (0.72, -0.4), (0.72, 0.4), (0, 0.86), (-0.72, 0.4), (-0.72, -0.4)), (1, 0.58, 0.12, 1)),
        (convex((0, -0.5), (0.42, -0.23), (0.42, 0.23), (0, 0.5), (-0.42, 0.23), (-0.42, -0.23)), (1, 0.86, 0.42, 1))]
    plate = box(0, 0, 0.97, 0.97, 0.22)
    studs = union(*(disc(x, y, 0.06) for x in (-0.68, 0.68) for y in (-0.68, 0.68)))
    frame: Layers = [(plate, (0.07, 0.08, 0.11, 0.92)), (union(ring(plate, 0.06), studs), gold)]

    folder = Path(__file__).resolve().parent.parent / "examples" / "arena" / "art"
    write_sheet(folder / "icons.png", [heart, bolt, helmet, sunstone])
    write_sheet(folder / "frame.png", [frame])


if __name__ == "__main__":
    main()
