"""Models, rigs and animates the arena's guard as examples/arena/art/guard.glb. The same script always gives the same file.

The guard faces -Z, with his right hand at +X. Angles are degrees of pitch, yaw and roll, as in a Transform: a positive
pitch swings a hanging limb forwards, tips the trunk backwards and lifts the toes.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from art_files import Buffer, Vector, add, cross, find_normal

FILE = Path(__file__).resolve().parent.parent / "examples/arena/art/guard.glb"

Quaternion = tuple[float, ...]  # x, y, z, w.
Weights = dict[str, float]
Move = Callable[[Vector], Vector]

SIDES = {"L": -1, "R": 1}
LEG_BONE, ANKLE, TOE, HEEL = 0.42, 0.08, 0.19, 0.07
ARM_X, LEG_X = 0.26, 0.1

# Each joint's parent, and its place in the rest pose.
JOINTS: dict[str, tuple[str, Vector]] = {
    "Hips": ("", (0, 0.95, 0)), "Spine": ("Hips", (0, 1.07, 0)), "Chest": ("Spine", (0, 1.24, 0)),
    "Head": ("Chest", (0, 1.5, 0)),
    **{f"{name}.{side}": (parent.replace("*", side), (sign * x, y, 0))
       for side, sign in SIDES.items() for name, parent, x, y in (
        ("UpperArm", "Chest", ARM_X, 1.41), ("Forearm", "UpperArm.*", ARM_X, 1.13), ("Hand", "Forearm.*", ARM_X, 0.88),
        ("Thigh", "Hips", LEG_X, ANKLE + 2 * LEG_BONE), ("Shin", "Thigh.*", LEG_X, ANKLE + LEG_BONE),
        ("Foot", "Shin.*", LEG_X, ANKLE))}}

# Linear colour, metalness and roughness.
MATERIALS = {
    "Steel": ((0.52, 0.56, 0.62), 0.6, 0.4), "Mail": ((0.075, 0.085, 0.11), 0.4, 0.65), "Cloth": ((0.48, 0.025, 0.03), 0, 0.9),
    "Brass": ((0.85, 0.55, 0.13), 0.6, 0.35), "Leather": ((0.13, 0.06, 0.025), 0, 0.75), "Skin": ((0.72, 0.42, 0.28), 0, 0.8),
    "Dark": ((0.008, 0.008, 0.01), 0, 1)}


def times(a: Quaternion, b: Quaternion) -> Quaternion:
    return (*add(add(cross(a, b), a, b[3]), b, a[3]), a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2])


def inverse(q: Quaternion) -> Quaternion:
    return -q[0], -q[1], -q[2], q[3]


def rotate(q: Quaternion, point: Vector) -> Vector:
    return times(times(q, (*point, 0)), inverse(q))[:3]


def turn(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Quaternion:
    x, y, z = (math.radians(angle) / 2 for angle in (pitch, yaw, roll))
    return times(times((0, math.sin(y), 0, math.cos(y)), (math.sin(x), 0, 0, math.cos(x))), (0, 0, math.sin(z), math.cos(z)))


def placed(at: Vector, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Move:
    return lambda point: add(at, rotate(turn(pitch, yaw, roll), point))


# The model.

@dataclass
class Ring:
    """A cross-section. Its material holds up to the next ring that names one, and so do its weights."""
    y: float
    half_width: float
    half_depth: float
    z: float = 0
    material: str = ""
    weights: Weights = field(default_factory=dict)


@dataclass
class Primitive:
    positions: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    shout_positions: list[Vector] = field(default_factory=list)
    shout_normals: list[Vector] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)


class Model:
    def __init__(self) -> None:
        self.primitives = {name: Primitive() for name in MATERIALS}

    def face(self, material: str, corners: Sequence[tuple[Vector, Weights]], shout: Move = lambda point: point) -> None:
        """Flat, convex and anticlockwise. Corners that coincide count once."""
        corners = [corner for i, corner in enumerate(corners) if math.dist(corner[0], corners[i - 1][0]) > 1e-6]
        if len(corners) < 3:
            return
        into = self.primitives[material]
        first = len(into.positions)
        normal = find_normal([point for point, _ in corners])
        shout_normal = find_normal([shout(point) for point, _ in corners])
        for point, weights in corners:
            into.positions.append(point)
            into.normals.append(normal)
            into.weights.append(weights)
            into.shout_positions.append(add(shout(point), point, -1))
            into.shout_normals.append(add(shout_normal, normal, -1))
        for i in range(first + 2, first + len(corners)):
            into.indices += [first, i - 1, i]

    def loft(self, joint: str, sides: int, rings: Sequence[Ring], move: Move = lambda point: point, keeled: bool = False) -> None:
        """A closed tube through rising rings. It has a flat side to the front, or if `keeled` an edge."""
        angles = [math.tau * (i + (0 if keeled else 0.5)) / sides for i in range(sides)]
        reach = 1 if keeled else 1 / math.cos(math.pi / sides)
        material, weights = rings[0].material, {joint: 1.0}
        below: list[tuple[Vector, Weights]] = []
        for ring in rings:
            weights = ring.weights or weights
            x, z = reach * ring.half_width, reach * ring.half_depth
            loop = [(move((x * math.sin(a), ring.y, ring.z + z * math.cos(a))), weights) for a in angles]
            if not below:
                self.face(material, loop[::-1])
            for i in range(len(below)):
                self.face(material, [below[i - 1], below[i], loop[i], loop[i - 1]])
            material, below = ring.material or material, loop
        self.face(material, below)

    def box(self, joint: str, material: str, at: Vector, extents: Vector) -> None:
        x, y, z = extents
        self.loft(joint, 4, [Ring(-y, x, z, 0, material), Ring(y, x, z)], placed(at))


def blend(first: str, second: str, share: float) -> Weights:
    return {name: weight for name, weight in ((first, 1 - share), (second, share)) if weight}


def model_trunk(model: Model) -> None:
    model.loft("Hips", 8, [
        Ring(0.84, 0.185, 0.125, 0, "Mail"), Ring(0.99, 0.16, 0.118, 0, "Leather"),
        Ring(1.045, 0.155, 0.116, 0, "Cloth", blend("Hips", "Spine", 0.3)),
        Ring(1.1, 0.14, 0.104, 0, "", blend("Hips", "Spine", 0.8)), Ring(1.2, 0.13, 0.095, 0, "", blend("Spine", "Chest", 0.5))])
    model.loft("Chest", 8, [
        Ring(1.13, 0.165, 0.13, -0.003, "Brass", blend("Spine", "Chest", 0.2)), Ring(1.15, 0.172, 0.136, -0.004, "Steel"),
        Ring(1.31, 0.225, 0.175, -0.016, "", {"Chest": 1}), Ring(1.42, 0.22, 0.145, -0.004), Ring(1.475, 0.11, 0.095, 0, "Brass"),
        Ring(1.5, 0.1, 0.09)], keeled=True)
    model.box("Hips", "Brass", (0, 1.017, -0.12), (0.034, 0.03, 0.008))
    for z in (-1, 1):  # The tabard's flaps hang between the legs, and move with both.
        legs = {"Hips": 0.4, "Thigh.L": 0.3, "Thigh.R": 0.3}
        model.loft("Hips", 4, [Ring(0.6, 0.0, 0.005, 0.145 * z, "Brass", legs), Ring(0.66, 0.075, 0.005, 0.145 * z, "Cloth"),
                               Ring(0.85, 0.078, 0.005, 0.135 * z, "", {"Hips": 1}), Ring(0.99, 0.065, 0.005, 0.12 * z)])


def model_head(model: Model) -> None:
    model.loft("Head", 8, [Ring(1.49, 0.075, 0.075, 0, "Mail"), Ring(1.53, 0.104, 0.108, 0, "Steel"),
                           Ring(1.675, 0.106, 0.112, 0, "Brass"), Ring(1.695, 0.104, 0.11, 0, "Steel"),
                           Ring(1.745, 0.068, 0.076), Ring(1.765, 0.015, 0.02)])
    model.box("Head", "Skin", (0, 1.605, -0.1), (0.052, 0.064, 0.016))
    model.box("Head", "Dark", (0, 1.568, -0.112), (0.022, 0.015, 0.006))
    model.box("Head", "Leather", (0, 1.594, -0.114), (0.038, 0.007, 0.007))
    for sign in SIDES.values():
        model.box("Head", "Dark", (0.026 * sign, 1.64, -0.112), (0.012, 0.006, 0.006))
    # The plume, lofted from the brow backwards, so that each ring's depth is its height.
    model.loft("Head", 4, [Ring(-0.02, 0.008, 0.012, -1.765, "Cloth"), Ring(0.05, 0.028, 0.035, -1.765),
                           Ring(0.13, 0.034, 0.05, -1.725), Ring(0.19, 0.024, 0.06, -1.655), Ring(0.215, 0, 0, -1.53)],
               placed((0, 0, 0), 90), keeled=True)

    hinge = (0, 1.665, 0.005)

    def lift(point: Vector) -> Vector:
        return placed(add(hinge, (0, 0.012, -0.012)), 58)(add(point, hinge, -1))

    # Each row of the visor: its height in front and at the hinge, how far it juts, and the material above it.
    rows = [(1.525, 1.63, 0.128, "Steel"), (1.595, 1.645, 0.178, "Steel"), (1.632, 1.66, 0.152, "Dark"),
            (1.652, 1.668, 0.148, "Steel"), (1.685, 1.685, 0.136, "")]
    grid = [[((x, front + (side - front) * back ** 3, -jut * (1 - back) + 0.005 * back), {"Head": 1.0})
             for x, back in ((0.112, 1), (0.112, 0.55), (0.066, 0.17), (0, 0), (-0.066, 0.17), (-0.112, 0.55), (-0.112, 1))]
            for front, side, jut, _ in rows]
    for low, high, (_, _, _, material) in zip(grid, grid[1:], rows):
        for i in range(1, len(low)):
            corners = [low[i - 1], low[i], high[i], high[i - 1]]
            model.face(material if 1 < i < len(low) - 1 else "Steel", corners, lift)
            model.face("Dark", corners[::-1], lift)


def model_arm(model: Model, side: str) -> None:
    upper, fore, hand = f"UpperArm.{side}", f"Forearm.{side}", f"Hand.{side}"
    x = SIDES[side] * ARM_X
    model.loft(fore, 6, [
        Ring(0.88, 0.04, 0.036, 0, "Steel"), Ring(1.06, 0.06, 0.056, 0, "Mail"),
        Ring(1.085, 0.047, 0.045, 0, "", blend(upper, fore, 0.9)), Ring(1.13, 0.05, 0.05, 0, "", blend(upper, fore, 0.5)),
        Ring(1.19, 0.052, 0.052, 0, "Cloth", blend(upper, fore, 0.1)), Ring(1.36, 0.066, 0.068, 0, "", {upper: 1})],
        placed((x, 0, 0)))
    model.loft(upper, 6, [Ring(-0.075, 0.092, 0.1, 0, "Brass"), Ring(-0.055, 0.095, 0.103, 0, "Steel"), Ring(0.03, 0.084, 0.092),
                          Ring(0.075, 0.035, 0.045)], placed((x, 1.41, 0), roll=20 * SIDES[side]))
    model.loft(hand, 4, [Ring(0.77, 0.028, 0.038, 0, "Leather"), Ring(0.84, 0.04, 0.05), Ring(0.89, 0.03, 0.033)],
               placed((x, 0, 0)))


def model_leg(model: Model, side: str) -> None:
    thigh, shin, foot = f"Thigh.{side}", f"Shin.{side}", f"Foot.{side}"
    x = SIDES[side] * LEG_X
    model.loft(shin, 6, [
        Ring(0.08, 0.052, 0.056, 0, "Steel"), Ring(0.17, 0.052, 0.056), Ring(0.34, 0.074, 0.08, 0.006),
        Ring(0.43, 0.066, 0.068, 0, "Mail", blend(thigh, shin, 0.9)), Ring(0.5, 0.068, 0.07, 0, "", blend(thigh, shin, 0.5)),
        Ring(0.58, 0.074, 0.078, 0, "", blend(thigh, shin, 0.1)), Ring(0.9, 0.094, 0.105, 0, "", {thigh: 1})],
        placed((x, 0, 0)), keeled=True)
    model.loft(shin, 6, [Ring(0, 0.056, 0.066, 0, "Brass", blend(thigh, shin, 0.5)), Ring(0.025, 0.052, 0.06, 0, "Steel"),
                         Ring(0.06, 0, 0)], placed((x, 0.5, -0.04), -90), keeled=True)
    model.loft(thigh, 6, [Ring(0.68, 0.094, 0.102, 0, "Brass"), Ring(0.7, 0.095, 0.103, 0, "Steel"),
                          Ring(0.92, 0.088, 0.1, 0, "", blend("Hips", thigh, 0.5))], placed((1.1 * x, 0, 0)))
    # Lofted from heel to toe, so that each ring's depth is its height.
    model.loft(foot, 4, [Ring(-HEEL, 0.044, 0.05, 0.05, "Leather"), Ring(0.04, 0.056, 0.058, 0.058),
                         Ring(0.12, 0.054, 0.032, 0.032, "Steel"), Ring(TOE, 0.02, 0.016, 0.016)], placed((x, 0, 0), -90))


def model_weapons(model: Model) -> None:
    grip = placed((ARM_X, 0.82, 0), -90)
    model.loft("Hand.R", 4, [Ring(-0.125, 0, 0, 0, "Brass"), Ring(-0.095, 0.028, 0.028), Ring(-0.07, 0.016, 0.016, 0, "Leather"),
                             Ring(0.06, 0.016, 0.016, 0, "Brass"), Ring(0.075, 0.024, 0.125), Ring(0.092, 0.02, 0.125)],
               grip, keeled=True)
    model.loft("Hand.R", 4, [Ring(0.09, 0.011, 0.04, 0, "Steel"), Ring(0.68, 0.008, 0.031), Ring(0.79, 0, 0)], grip, keeled=True)
    model.loft("Forearm.L", 10, [Ring(0, 0.2, 0.2, 0, "Steel"), Ring(0.02, 0.2, 0.2), Ring(0.024, 0.175, 0.175, 0, "Cloth"),
                                 Ring(0.042, 0.06, 0.06, 0, "Brass"), Ring(0.085, 0, 0)],
               placed((-ARM_X - 0.058, 0.98, 0), roll=90))


def make_model() -> Model:
    model = Model()
    model_trunk(model)
    model_head(model)
    for side in SIDES:
        model_arm(model, side)
        model_leg(model, side)
    model_weapons(model)
    return model


# The clips.

# The angles of the joints above the legs; "Offset", of the hips; "Shout"; and for each foot "Step": how far forward
# it is, how far off the ground, and its pitch. The legs are solved from those, so that a planted foot never slides.
Pose = dict[str, Vector]

READY: Pose = {
    "Offset": (0, -0.025, 0), "Hips": (0, 0, 0), "Spine": (-1, 0, 0), "Chest": (0, 0, 0), "Head": (0, 0, 0), "Shout": (0,),
    "UpperArm.R": (-4, -6, 9), "Forearm.R": (48, 0, 0), "Hand.R": (-14, 0, 0),
    "UpperArm.L": (2, -22, -12), "Forearm.L": (58, 0, 0), "Hand.L": (0, 0, 0), "Step.L": (0.09, 0, 0), "Step.R": (-0.09, 0, 0)}


def vary(pose: Pose, changes: Pose) -> Pose:
    return {name: add(value, changes[name]) if name in changes else value for name, value in pose.items()}


def wave(phase: float) -> float:
    return math.cos(math.tau * phase)


def curve(keys: Sequence[tuple[float, Vector]], time: float) -> Vector:
    """A smooth curve through the keys, which never overshoots one and is level at both ends."""
    def slope(i: int, axis: int) -> float:
        if i in (0, len(keys) - 1):
            return 0
        before, after = ((b[1][axis] - a[1][axis]) / (b[0] - a[0]) for a, b in (keys[i - 1:i + 1], keys[i:i + 2]))
        return 2 * before * after / (before + after) if before * after > 0 else 0

    i = max(k for k in range(len(keys) - 1) if keys[k][0] <= time)
    (start, low), (end, high) = keys[i:i + 2]
    t = (time - start) / (end - start)
    return tuple(a + (b - a) * t * t * (3 - 2 * t) + (end - start) * t * (1 - t) * ((1 - t) * slope(i, k) - t * slope(i + 1, k))
                 for k, (a, b) in enumerate(zip(low, high)))


def keyed(keys: Sequence[tuple[float, Pose]]) -> Callable[[float], Pose]:
    """The keys are changes from READY, at shares of the clip."""
    poses = [(phase, vary(READY, changes)) for phase, changes in keys]
    return lambda phase: {name: curve([(at, pose[name]) for at, pose in poses], phase) for name in READY}


@dataclass
class Gait:
    seconds: float
    speed: float
    stance: float  # The share of a cycle for which a foot is down.
    reach: float  # How far forward it lands.
    lift: float
    landing_pitch: float

    def step(self, phase: float) -> Vector:
        stride = self.speed * self.seconds
        swing = max(0, (phase - self.stance) / (1 - self.stance))
        pitch, = curve([(0, (self.landing_pitch,)), (0.22 * self.stance, (0,)), (0.55 * self.stance, (0,)), (self.stance, (-42,)),
                        (self.stance + 0.25 * (1 - self.stance), (-55,)), (1, (self.landing_pitch,))], phase)
        # Over the ground the foot is still, and then eases a whole stride on. The second term hurries its start and end.
        travel = swing * swing * (3 - 2 * swing) + 0.5 * self.lift * math.sin(math.tau * swing) * math.sin(math.pi * swing) ** 0.5
        return self.reach + stride * (travel - phase), self.lift * math.sin(math.pi * swing ** 0.85), pitch

    def pose(self, phase: float, changes: Pose) -> Pose:
        return vary(READY, changes) | {"Step.L": self.step(phase), "Step.R": self.step((phase + 0.5) % 1)}


WALK = Gait(0.9, 1.5, 0.56, 0.31, 0.04, 16)
RUN = Gait(0.64, 4, 0.3, 0.27, 0.22, 6)


def idle(phase: float) -> Pose:
    breath, sway = wave(2 * phase), wave(phase + 0.25)
    return vary(READY, {"Offset": (0.012 * sway, 0.004 * breath, 0), "Hips": (0, 0, 1.2 * sway), "Spine": (0, 0, -1.5 * sway),
                        "Chest": (1.3 * breath, 2 * sway, 0), "Head": (-breath, 13 * sway, 0),
                        "Forearm.R": (2 * wave(2 * phase - 0.15), 0, 0), "UpperArm.L": (0, 0, -breath)})


def walk(phase: float) -> Pose:
    swing = wave(phase)
    return WALK.pose(phase, {
        "Offset": (0.015 * wave(phase + 0.25), -0.005 - 0.019 * wave(2 * phase - 0.04), 0), "Hips": (0, -6 * swing, 0),
        "Spine": (-3, 5 * swing, 0), "Chest": (0, 6 * swing, 0), "Head": (3, -5 * swing, 0),
        "UpperArm.R": (16 * swing, 0, 0), "Forearm.R": (6 * wave(phase - 0.1), 0, 0), "UpperArm.L": (-14 * swing, 0, 0)})


def run(phase: float) -> Pose:
    swing = wave(phase + 0.08)
    return RUN.pose(phase, {
        "Offset": (0, -0.045 - 0.03 * wave(2 * phase - 0.3), 0), "Hips": (-7, -8 * swing, 0), "Spine": (-6, 8 * swing, 0),
        "Chest": (-2, 10 * swing, 0), "Head": (12, -10 * swing, 0), "UpperArm.R": (30 * swing, 0, 4),
        "Forearm.R": (32 + 10 * swing, 0, 0), "Hand.R": (-12, 0, 0), "UpperArm.L": (-30 * swing, 0, -3),
        "Forearm.L": (28 - 10 * swing, 0, 0)})


def crouch(phase: float) -> Pose:
    breath = wave(phase)
    return vary(READY, {
        "Offset": (0, -0.44 + 0.006 * breath, 0.1), "Hips": (-18, 0, 0), "Spine": (-10, 0, 0), "Chest": (-6 + breath, -8, 0),
        "Head": (26, 8 + 8 * wave(phase + 0.25), 0), "UpperArm.L": (58, -36, 0), "Forearm.L": (8, 0, 0),
        "UpperArm.R": (14, 0, 8), "Forearm.R": (36, 0, 0), "Step.L": (0.06, 0, 0), "Step.R": (-0.12, 0, -36)})


attack = keyed([
    (0, {}),
    (0.31, {"Offset": (0.02, -0.01, 0.04), "Hips": (0, -12, 0), "Spine": (5, -10, 0), "Chest": (4, -12, 0), "Head": (-6, 30, 0),
            "UpperArm.R": (140, -22, 4), "Forearm.R": (14, 0, 0), "UpperArm.L": (30, -5, 0), "Shout": (1,)}),
    (0.5, {"Offset": (0, -0.06, -0.08), "Hips": (-4, 10, 0), "Spine": (-6, 8, 0), "Chest": (-5, 8, 0), "Head": (12, -24, 0),
           "UpperArm.R": (86, -4, -6), "Forearm.R": (-36, 0, 0), "Hand.R": (-54, 0, 0), "UpperArm.L": (-14, 10, -6),
           "Step.R": (0, 0, -14), "Shout": (1,)}),
    (0.66, {"Offset": (-0.01, -0.08, -0.1), "Hips": (-6, 14, 0), "Spine": (-9, 11, 0), "Chest": (-6, 11, 0), "Head": (16, -30, 0),
            "UpperArm.R": (56, 16, -8), "Forearm.R": (-38, 0, 0), "Hand.R": (-54, 0, 0), "UpperArm.L": (-22, 14, -8),
            "Step.R": (0, 0, -18), "Shout": (0.8,)}),
    (1, {})])

flinch = keyed([
    (0, {}),
    (0.2, {"Offset": (0, -0.03, 0.06), "Hips": (3, 0, 0), "Spine": (8, -5, 0), "Chest": (9, -7, 3), "Head": (14, 12, 0),
           "UpperArm.R": (8, 0, 20), "Forearm.R": (18, 0, 0), "UpperArm.L": (28, -10, -8), "Forearm.L": (24, 0, 0)}),
    (0.55, {"Offset": (0, -0.05, 0.03), "Spine": (-4, -2, 0), "Chest": (-3, -3, 0), "Head": (-9, 4, 0),
            "UpperArm.R": (4, 0, 8), "UpperArm.L": (24, -16, 0), "Forearm.L": (16, 0, 0)}),
    (1, {})])

# Seconds, the number of steps between keys, and the pose at each share of the way through.
CLIPS: dict[str, tuple[float, int, Callable[[float], Pose]]] = {
    "Idle": (4, 20, idle), "Walk": (WALK.seconds, 32, walk), "Run": (RUN.seconds, 32, run), "Crouch": (3, 10, crouch),
    "Attack": (0.7, 28, attack), "Flinch": (0.4, 10, flinch)}


def solve(pose: Pose) -> dict[str, Quaternion]:
    """Each joint's rotation within its parent."""
    turns = {name: turn(*pose[name]) for name in JOINTS if name in pose}
    for side, sign in SIDES.items():
        forward, lift, pitch = pose[f"Step.{side}"]
        pivot = HEEL if pitch > 0 else -TOE
        ankle = placed((1.15 * sign * LEG_X, lift, pivot - forward), pitch)((0, ANKLE, -pivot))
        in_hips = rotate(inverse(turns["Hips"]), add(ankle, add(JOINTS["Hips"][1], pose["Offset"]), -1))
        x, y, z = add(in_hips, find_offset(f"Thigh.{side}"), -1)
        stretch = math.hypot(x, y, z) / (2 * LEG_BONE)
        if stretch > 1 and lift == 0:
            raise ValueError(f"a planted foot is out of reach: {pose}")
        bend = math.degrees(math.acos(min(stretch, 0.998)))
        thigh = times(turn(roll=math.degrees(math.atan2(x, -y))), turn(math.degrees(math.atan2(-z, math.hypot(x, y))) + bend))
        shin = turn(-2 * bend)
        foot = times(inverse(times(turns["Hips"], times(thigh, shin))), turn(pitch))
        turns |= {f"Thigh.{side}": thigh, f"Shin.{side}": shin, f"Foot.{side}": foot}
    return turns


def find_offset(joint: str) -> Vector:
    parent, place = JOINTS[joint]
    return add(place, JOINTS[parent][1], -1) if parent else place


# The file.

def write_primitive(buffer: Buffer, material: int, primitive: Primitive) -> object:
    def pad(values: Sequence[float]) -> Vector:
        return (*values, 0, 0, 0)[:4]

    def vectors(rows: Sequence[Vector], code: str = "f", bounded: bool = False) -> int:
        return buffer.add(rows, code, Buffer.VERTICES, bounded)

    names = list(JOINTS)
    return {"material": material, "indices": buffer.add([(index,) for index in primitive.indices], "H", Buffer.INDICES),
            "attributes": {"POSITION": vectors(primitive.positions, bounded=True), "NORMAL": vectors(primitive.normals),
                           "JOINTS_0": vectors([pad([names.index(name) for name in each]) for each in primitive.weights], "B"),
                           "WEIGHTS_0": vectors([pad(list(each.values())) for each in primitive.weights])},
            "targets": [{"POSITION": vectors(primitive.shout_positions, bounded=True),
                         "NORMAL": vectors(primitive.shout_normals)}]}


def write_clip(buffer: Buffer, name: str) -> object:
    seconds, steps, pose_at = CLIPS[name]
    poses = [pose_at(i / steps) for i in range(steps + 1)]
    turns = [solve(pose) for pose in poses]
    tracks = [(node, "rotation", [each[joint] for each in turns]) for node, joint in enumerate(JOINTS)]
    tracks.append((0, "translation", [add(JOINTS["Hips"][1], pose["Offset"]) for pose in poses]))
    if any(pose["Shout"][0] for pose in poses):
        tracks.append((len(JOINTS), "weights", [pose["Shout"] for pose in poses]))
    clock = buffer.add([(seconds * i / steps,) for i in range(steps + 1)], bounded=True)
    return {"name": name, "samplers": [{"input": clock, "output": buffer.add(values)} for _, _, values in tracks],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)]}


def write_glb() -> None:
    buffer = Buffer()
    nodes: list[object] = []
    for joint in JOINTS:
        children = [node for node, (parent, _) in enumerate(JOINTS.values()) if parent == joint]
        nodes.append({"name": joint, "translation": [round(value, 6) for value in find_offset(joint)],
                      **({"children": children} if children else {})})
    inverse_binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    primitives = [write_primitive(buffer, i, primitive) for i, primitive in enumerate(make_model().primitives.values())]
    document: dict[str, object] = {
        "asset": {"version": "2.0", "generator": "make_arena_guard.py"}, "scene": 0, "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*nodes, {"name": "Body", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(JOINTS))), "skeleton": 0, "inverseBindMatrices": buffer.add(inverse_binds)}],
        "meshes": [{"name": "Guard", "primitives": primitives, "weights": [0], "extras": {"targetNames": ["Shout"]}}],
        "materials": [{"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1], "metallicFactor": metalness,
                                                              "roughnessFactor": roughness}}
                      for name, (color, metalness, roughness) in MATERIALS.items()],
        "animations": [write_clip(buffer, name) for name in CLIPS]}
    buffer.write_glb(FILE, document)


if __name__ == "__main__":
    write_glb()
