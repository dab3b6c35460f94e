"""Models the island's plants, rocks and buildings into examples/island/art. The same script always gives the same files."""

import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from art_files import Buffer, Vector, add, cross, find_normal, write_png

FOLDER = Path(__file__).resolve().parent.parent / "examples/island/art"
UP: Vector = (0, 1, 0)
ORIGIN: Vector = (0, 0, 0)
BARK: Vector = (0.13, 0.085, 0.05)
DICE = random.Random(2)


def scale(vector: Vector, factor: float) -> Vector:
    return add(ORIGIN, vector, factor)


def unit(vector: Vector) -> Vector:
    return scale(vector, 1 / math.hypot(*vector))


def bearing(turns: float, rise: float = 0) -> Vector:
    return math.cos(2 * math.pi * turns), rise, -math.sin(2 * math.pi * turns)


def any_way() -> Vector:
    return unit((DICE.gauss(0, 1), DICE.gauss(0, 1), DICE.gauss(0, 1)))


class Shape:
    """Faces with colours at their corners. Those that are leafy are cut out by leaves.png."""

    def __init__(self) -> None:
        self.corners: dict[bool, list[tuple[Vector, Vector, Vector, Vector]]] = {}

    def face(self, points: Sequence[Vector], colors: Sequence[Vector], normals: Sequence[Vector] = (),
             leafy: bool = False) -> None:
        """A face with normals of its own is seen from both sides, and lit alike on each, as thin leaves are."""
        uvs = (0, 0), (0, 1), (1, 1), (1, 0)
        corners = [(point, unit(normals[i % len(normals)]) if normals else find_normal(points),
                    colors[i % len(colors)], uvs[i % 4]) for i, point in enumerate(points)]
        for side in (corners, corners[::-1]) if normals else (corners,):
            self.corners.setdefault(leafy, []).extend(side[j] for i in range(2, len(side)) for j in (0, i - 1, i))

    def lathe(self, rings: Sequence[tuple[Vector, float, Vector]], sides: int, turn: float = 0) -> None:
        """Each ring, from the bottom up, is a centre, a radius, and the colour above it."""
        for (low, low_radius, color), (high, high_radius, _) in zip(rings, rings[1:]):
            for side in range(sides):
                first, second = bearing(turn + side / sides), bearing(turn + (side + 1) / sides)
                points = [add(low, first, low_radius), add(low, second, low_radius), add(high, second, high_radius)]
                self.face(points + [add(high, first, high_radius)] * (high_radius > 0), [color])

    def box(self, centre: Vector, extents: Vector, color: Vector) -> None:
        for axis in range(3):
            for side in (-1, 1):
                signs = [(side, side * a, b) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
                self.face([tuple(centre[i] + sign[(i - axis) % 3] * extents[i] for i in range(3)) for sign in signs], [color])

    def crown(self, centre: Vector, radius: float, cards: int, color: Vector) -> None:
        for _ in range(cards):
            way = any_way()
            middle = add(centre, (way[0], 0.75 * way[1], way[2]), radius * DICE.uniform(0.45, 0.8))
            right = unit(cross(add(way, any_way(), 0.7), any_way()))
            up = unit(cross(way, right))
            points = [add(add(middle, right, 0.62 * radius * x), up, 0.62 * radius * y)
                      for x, y in ((-1, 1), (-1, -1), (1, -1), (1, 1))]
            self.face(points, [scale(color, DICE.uniform(0.85, 1.15) * (0.8 + 0.3 * way[1]))],
                      [add(add(point, centre, -1), UP, 0.5 * radius) for point in points], leafy=True)

    def write(self, name: str) -> None:
        buffer = Buffer()
        primitives = []
        for leafy, corners in self.corners.items():
            numbers = {corner: i for i, corner in enumerate(dict.fromkeys(corners))}
            lists = zip(("POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0")[:3 + leafy], zip(*numbers))
            attributes = {key: buffer.add(rows, "f", Buffer.VERTICES, key == "POSITION") for key, rows in lists}
            indices = buffer.add([(numbers[corner],) for corner in corners], "H", Buffer.INDICES)
            primitives.append({"material": int(leafy), "indices": indices, "attributes": attributes})
        matt = {"metallicFactor": 0, "roughnessFactor": 0.9}
        leaves = {"alphaMode": "MASK", "alphaCutoff": 0.4, "pbrMetallicRoughness": dict(matt, baseColorTexture={"index": 0})}
        has_leaves = True in self.corners
        buffer.write_glb(FOLDER / f"{name}.glb", {
            "asset": {"version": "2.0", "generator": "make_island_models.py"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": primitives}],
            "materials": [{"pbrMetallicRoughness": matt}, leaves][:1 + has_leaves],
            **({"textures": [{"source": 0}], "images": [{"uri": "leaves.png"}]} if has_leaves else {})})


def blades(shape: Shape, count: int) -> None:
    for _ in range(count):
        root, lean = scale(bearing(DICE.random()), DICE.uniform(0, 0.35)), DICE.random()
        tip = add(add(root, UP, DICE.uniform(0.25, 0.55)), bearing(lean), DICE.uniform(0.05, 0.25))
        side = scale(bearing(lean + 0.25), 0.022)
        dark, light = (0.07, 0.13, 0.02), (DICE.uniform(0.17, 0.3), 0.32, 0.06)
        shape.face([add(root, side), add(root, side, -1), tip], [dark, dark, light], [bearing(lean, 4)])


def tuft(shape: Shape) -> None:
    blades(shape, 10)


def flowers(shape: Shape) -> None:
    blades(shape, 3)
    for color in ((0.85, 0.85, 0.8), (0.85, 0.6, 0.04), (0.85, 0.85, 0.8), (0.7, 0.08, 0.05)):
        head = add(scale(bearing(DICE.random()), 0.3), UP, DICE.uniform(0.35, 0.55))
        shape.face([add(head, bearing(i / 5, 0.5 * math.sin(1.26 * i)), 0.04) for i in range(5)], [color], [UP])


def bush(shape: Shape) -> None:
    shape.crown((0, 0.45, 0), 0.9, 16, (0.1, 0.19, 0.04))


def oak(shape: Shape) -> None:
    fork = (0.1, 2.4, 0)
    shape.lathe([((0, -0.6, 0), 0.42, BARK), ((0, 0.5, 0), 0.27, BARK), (fork, 0.22, BARK)], 6)
    for i in range(5):
        centre = add(fork, bearing(i / 4, DICE.uniform(0.8, 1.4)), 1.8) if i < 4 else (0, 6.1, 0)
        shape.lathe([(fork, 0.15, BARK), (centre, 0.04, BARK)], 4)
        shape.crown(centre, DICE.uniform(1.6, 2), 13, (DICE.uniform(0.1, 0.16), 0.23, 0.035))


def pine(shape: Shape) -> None:
    shape.lathe([((0, -0.8, 0), 0.24, BARK), ((0, 6, 0), 0.08, BARK)], 5)
    for tier in range(8):
        height, radius = 1.5 + 1.02 * tier, 2.3 - 0.26 * tier
        top = (0, height + 1.9 - 0.06 * tier, 0)
        ways = [bearing(i / 12 + 0.37 * tier) for i in range(12)]
        rim = [add((0, height + (0.45 if i % 2 else DICE.uniform(-0.3, 0.1)), 0), way,
                   radius * (0.55 if i % 2 else DICE.uniform(0.85, 1.1))) for i, way in enumerate(ways)]
        colors = [(0.018, 0.05, 0.02) if i % 2 else (0.055, 0.13, 0.04) for i in range(12)]
        for i in range(12):
            shape.face([top, rim[i - 1], rim[i]], [(0.025, 0.07, 0.025), colors[i - 1], colors[i]],
                       [UP, add(ways[i - 1], UP, 0.8), add(ways[i], UP, 0.8)])


def palm(shape: Shape) -> None:
    spine = [(1.3 * (i / 12)**2, 0.6 * i - 0.4, 0.0) for i in range(13)]
    shape.lathe([(at, 0.12 + 0.14 * 0.75**i, scale((0.27, 0.2, 0.13), 1 - 0.2 * (i % 2))) for i, at in enumerate(spine)], 6)
    for frond in range(15):
        out, side = bearing(0.382 * frond), bearing(0.382 * frond + 0.25)
        pitch = math.radians(75 - 6 * frond)
        at: Vector = spine[-1]
        color = (0.09 + 0.006 * frond, 0.21, 0.03)
        for leaflet in range(14):
            along = add(scale(out, math.cos(pitch)), UP, math.sin(pitch))
            end, width = add(at, along, 0.24), 0.75 * math.sin(math.pi * (leaflet + 1.5) / 16)**0.7
            for sign in (-1, 1):
                tip = add(add(add(end, side, sign * width), along, 0.25), UP, -0.45 * width)
                shape.face([at, end, tip], [color, color, scale(color, 1.35)], [add(add(UP, side, 0.5 * sign), out, 0.4)])
            at, pitch = end, pitch - math.radians(6)


def boulder(shape: Shape) -> None:
    rings = [[add((0, height * DICE.uniform(0.85, 1.15), 0), bearing((i + 0.5 * row) / 7), radius * DICE.uniform(0.75, 1.15))
              for i in range(7)] for row, (height, radius) in enumerate(((-0.6, 0.9), (0.15, 1), (0.6, 0.7), (0.85, 0.25)))]
    for low, high in zip(rings, rings[1:]):
        for i in range(7):
            for points in ((low[i - 1], low[i], high[i - 1]), (low[i], high[i], high[i - 1])):
                shape.face(points, [scale((0.22, 0.2, 0.18), DICE.uniform(0.85, 1.15))])
    shape.face(rings[-1], [(0.22, 0.21, 0.18)])


def lighthouse(shape: Shape) -> None:
    white, red, iron = (0.82, 0.8, 0.75), (0.55, 0.04, 0.03), (0.04, 0.04, 0.05)
    tower = [((0, 4.0 * i - 1, 0), 3.2 - 0.27 * i, red if i % 2 else white) for i in range(5)]
    gallery = [((0, height, 0), radius, iron) for height, radius in ((19, 1.85), (19.6, 2.9), (20, 2.9), (20.01, 0))]
    shape.lathe([*tower, *gallery], 20)
    shape.lathe([((0, 22.6, 0), 0.1, iron), ((0, 22.61, 0), 2.2, red), ((0, 24.6, 0), 0, red)], 20)
    for i in range(8):
        shape.box(add((0, 21.3, 0), bearing(i / 8), 1.6), (0.07, 1.3, 0.07), iron)


def hut(shape: Shape) -> None:
    wall, tiles, dark = (0.78, 0.73, 0.62), (0.42, 0.11, 0.05), (0.05, 0.035, 0.025)
    shape.box((0, 0.9, 0), (3, 1.9, 2.2), wall)
    shape.box((1.8, 4, 0.6), (0.35, 0.9, 0.35), scale(wall, 0.6))
    shape.box((0, 1, 2.2), (0.5, 1, 0.04), BARK)
    for side in (-1, 1):
        shape.box((1.8 * side, 1.6, 0), (0.45, 0.45, 2.23), dark)
        shape.face([(3 * side, 2.8, 2.2 * side), (3 * side, 2.8, -2.2 * side), (3 * side, 4.4, 0)], [wall])
        for row in range(6):
            low, high = (2.5 + 0.33 * row, side * (2.7 - 0.45 * row)), (2.83 + 0.33 * row, side * (2.25 - 0.45 * row))
            shape.face([(-3.4, *low), (3.4, *low), (3.4, *high), (-3.4, *high)],
                       [scale(tiles, 1 - 0.2 * (row % 2))], [(0, 1.4, side)])


def boat(shape: Shape) -> None:
    def rib(z: float, width: float, sheer: float) -> list[Vector]:
        return [(-width, 0.55 + sheer, z), (-0.9 * width, 0.3 + sheer, z), (-0.5 * width, sheer - 0.35, z),
                (0.5 * width, sheer - 0.35, z), (0.9 * width, 0.3 + sheer, z), (width, 0.55 + sheer, z)]

    ribs = [rib(-3, 0.02, 0.3), rib(-1.8, 0.8, 0.1), rib(-0.3, 1.15, 0), rib(1.4, 1.1, 0), rib(2.6, 0.8, 0.05)]
    for fore, aft in zip(ribs, ribs[1:]):
        for i in range(6):
            color = (0.35, 0.2, 0.09) if i == 0 else (0.03, 0.12, 0.35) if i in (1, 5) else (0.8, 0.78, 0.72)
            shape.face([fore[i - 1], fore[i], aft[i], aft[i - 1]], [color])
    shape.face(ribs[-1], [(0.8, 0.78, 0.72)])
    shape.lathe([((0, 0.5, -0.8), 0.07, BARK), ((0, 7, -0.8), 0.04, BARK)], 5)
    shape.face([(0, 1.3, -0.7), (0.5, 1.3, 2.5), (0, 6.8, -0.7)], [(0.85, 0.82, 0.74)], [(1, 1, 0.6)])
    shape.face([(0, 1, -2.9), (0.4, 1.2, -0.9), (0, 6, -0.9)], [(0.7, 0.12, 0.06)], [(1, 1, 0.6)])


def write_leaves() -> None:
    side = 256
    texels: list[Vector] = [(0.85, 0.85, 0.8, 0)] * side**2
    for _ in range(230):
        x, _, y = add((side / 2, 0, side / 2), bearing(DICE.random()), 108 * DICE.random()**0.6)
        along_x, _, along_y = bearing(DICE.random())
        tone = DICE.uniform(0.7, 1)
        for j in range(-16, 17):
            for i in range(-16, 17):
                length, width = (i * along_x + j * along_y) / 16, (j * along_x - i * along_y) / 7
                if abs(width) < 1 - length**2:
                    shade = tone * (0.92 if width < 0 else 1)
                    texels[(int(y) + j) * side + int(x) + i] = (shade, shade, 0.9 * shade, 1)
    write_png(FOLDER / "leaves.png", side, [value for texel in texels for value in texel])


if __name__ == "__main__":
    write_leaves()
    models: Sequence[Callable[[Shape], None]] = tuft, flowers, bush, oak, pine, palm, boulder, lighthouse, hut, boat
    for model in models:
        made = Shape()
        model(made)
        made.write(model.__name__)
