"""What each workload is compared with, and how good the ratio must be."""

from dataclasses import dataclass
from typing import Optional

# Measured values by workload, size and contender. Less is better for all of them.
Figures = dict[str, dict[int, dict[str, float]]]

# These machines are noisy: two times that differ by less than this factor are a tie.
TIE = 1.15


@dataclass(frozen=True)
class Target:
    """`ours` divided by `peer` must be at most `limit`. With no peer, `ours` itself must."""

    label: str
    workload: str
    peer: Optional[str]
    limit: float
    ours: str = "world"
    is_share: bool = False  # It is a part of the peer, so a limit below 1 is no speed-up.
    peer_ratio: Optional[tuple[str, str]] = None  # The same ratio for a peer, by which ours is then divided.

    def get_ratio(self, values: dict[str, float]) -> float:
        ratio = values[self.ours] / (values[self.peer] if self.peer else 1.0)
        return ratio / (values[self.peer_ratio[0]] / values[self.peer_ratio[1]]) if self.peer_ratio else ratio

    def format(self, ratio: float) -> str:
        """A target of being faster reads as a speed-up, and any other as a cost."""
        if self.peer is None:
            return f"{ratio:.1f}"
        if self.limit < 1.0 and not self.is_share:
            return f"{1 / ratio:.{0 if ratio < 0.1 else 1 if ratio < 0.5 else 2}f}× faster"
        return f"{ratio:.{4 if ratio < 0.1 else 2}f}× the cost"


CONTENDERS = {
    "arrays": "Arrays",
    "entt-view": "EnTT view",
    "entt-group": "EnTT group",
    "world": "World",
    "registry": "Registry",
    "archetype-world": "ArchetypeWorld",
}

PEERS = CONTENDERS | {
    "one-thread": "1 thread",
    "virtual-calls": "virtual calls and clock reads",
    "full-pass": "a full pass",
    "memcpy": "memcpy",
    "xxhash": "xxHash",
    "entt-snapshot": "EnTT snapshot",
    "jolt": "Jolt",
    "plain-pass": "a plain pass",
    "pass-after-frame": "that pass, after a frame",
    "tick": "a tick of them",
    "detour-crowd": "dtCrowd",
    "angelscript": "bare AngelScript",
    "no-rules": "a tick with no rules",
    "coarse-triangles": "a 513² one",
    "small-map": "a 100² one",
    "full-state": "its full state",
    "three-clients": "3 clients",
    "arena-tick": "a tick of the arena",
    "one-tenth": "ten times one game of 1,000",
    "tenth-size": "one of 100",
    "three-modules": "a Level with only those",
}

# The workloads that every kind of contender runs, in the order of the table and the chart.
CORE = {
    "spawn": "Spawn",
    "spawn-many": "SpawnMany",
    "destroy": "Destroy, random order",
    "add-remove": "Add, then remove",
    "get": "Get, random order",
    "loop": "Loop over 2",
    "loop-range-for": "The same, by range-for",
    "sets-spawned": "Loop over 3, 256 sets",
    "sets-piecemeal": "The same, built piecemeal",
    "seven-systems": "Seven systems",
}

TARGETS = [
    Target(CORE["spawn"], "spawn", "entt-view", 1 / 2),
    Target(CORE["spawn-many"], "spawn-many", "entt-view", 1 / 5),
    Target(CORE["destroy"], "destroy", "entt-view", 1 / 4),
    Target(CORE["add-remove"], "add-remove", "entt-view", 1 / 1.5),
    Target(CORE["get"], "get", "entt-view", TIE),
    Target(CORE["loop"], "loop", "arrays", 1.2),
    Target("The same, as a system", "loop", "arrays", 1.2, ours="system"),
    Target(CORE["loop-range-for"], "loop-range-for", "entt-view", 1 / 2),
    Target(CORE["loop-range-for"], "loop-range-for", "entt-group", TIE),
    Target(CORE["sets-spawned"], "sets-spawned", "entt-group", 1 / 1.4),
    Target(CORE["sets-piecemeal"], "sets-piecemeal", "entt-view", 1 / 3.5),
    Target(CORE["seven-systems"], "seven-systems", "entt-group", 1 / 1.5),
    Target("Bytes an entity, 2 components", "bytes", None, 32),
    Target("Memory, 256 bytes on 1%", "large-bytes", "entt-view", 2),
    Target("Small game, resident memory", "game-resident", "entt-view", 2),
    Target("Small game, loops", "game-loop", "entt-view", 1),
    Target("Finding 10 changes", "changes", "full-pass", 1 / 100),
    Target("Parallel system, 2 threads", "parallel", "one-thread", 1 / 1.7),
    Target("100 idle systems", "idle-systems", "virtual-calls", 2),
    Target("Compiling a small program", "compile", "entt-view", 0.75),
    Target("Taking a snapshot", "state-take", "memcpy", 2),
    Target("Restoring a snapshot", "state-restore", "memcpy", 2),
    Target("State hash", "state-hash", "xxhash", 2),
    Target("Saving", "state-save", "entt-snapshot", 1),
    Target("Loading a save", "state-load", "entt-snapshot", 1),
    Target("5,000 stacked bodies", "physics-stacked", "jolt", 1.15),
    Target("The same, on 2 threads", "physics-threaded", "jolt", 1.15),
    Target("5,000 bodies with no contacts", "physics-drifting", "jolt", 1.15),
    Target("50,000 static bodies", "physics-static", "plain-pass", 3),
    Target("50,000 sleeping bodies", "physics-sleeping", "plain-pass", 3),
    Target("Snapshot and restore, 5,000 bodies", "physics-rewind", "tick", 1),
    Target("The same, with 50,000 static too", "physics-rewind", "tick", 1, ours="with-statics"),
    Target("10,000 projectiles", "projectiles", "jolt", 1.5),
    Target("1,000 agents walking", "ai-crowd", "detour-crowd", 1.5),
    Target("10,000 agents at that density", "ai-growth", "one-tenth", 1.2),
    Target("10,000 scripted entities", "script-update", "angelscript", 2),
    Target("10,000 rules that nothing triggers", "rules-idle", "no-rules", TIE),
    Target("Posing 1,000 characters, 2 threads", "animation-posing", "one-thread", 1 / 1.7, ours="two-threads"),
    Target("CPU for a frame of 100,000 still cubes", "render-still", "plain-pass", 5),
    Target("The same", "render-still", "pass-after-frame", 5),
    Target("Their draw calls in any one pass", "render-still", None, 4, ours="draw-calls"),
    Target("Those of them uploaded again", "render-still", None, 0, ours="uploads"),
    Target("Updating 1,000,000 particles", "particles-calm", "arrays", 1.5),
    Target("The same, in a wind with eddies", "particles-windy", "arrays", 1.5),
    Target("100,000 plants, calls a species a pass", "landscape-plants", None, 3, ours="draw-calls"),
    Target("Triangles of a 2,049² terrain", "landscape-terrain", "coarse-triangles", 2, ours="fine-triangles"),
    Target("100,000 sprites of one atlas, draw calls", "flat-sprites", None, 4, ours="draw-calls"),
    Target("A frame of a 4,000² tilemap", "flat-tiles", "small-map", 1.2),
    Target("Bytes a second for 400 bodies at rest", "net-bandwidth", None, 0, ours="resting-bytes"),
    Target("Bytes for a moving body", "net-bandwidth", "full-state", 1 / 3, ours="moving-bytes", is_share=True),
    Target("A server with 30 clients", "net-clients", "three-clients", 12),
    Target("An inspector with no browser", "inspector-idle", "arena-tick", 0.01, is_share=True),
    Target("A battle of 1,000 agents", "battle", "tenth-size", 12, ours="one-thread"),
    Target("That growth, over Jolt's own", "battle", "tenth-size", 1.2, ours="one-thread",
           peer_ratio=("jolt", "jolt-tenth-size")),
    Target("The battle on 2 threads", "battle", "one-thread", 1 / 1.5, ours="two-threads"),
    Target("A snapshot and restore, against its tick", "battle", "one-thread", 1, ours="rewind"),
    Target("A Game that uses three modules", "unused-modules", "three-modules", TIE),
]

# Ten times the entities may cost at most this many times as much.
GROWTH_LIMIT = 12.0
GROWTH = {
    "scene-load": "Loading a scene",
    "scene-hierarchy": "Hierarchy",
    "scene-followers": "Spline followers",
    "scene-triggers": "Triggers",
    "scene-tweens": "Tweens",
}
