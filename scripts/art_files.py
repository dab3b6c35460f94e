"""What the scripts that make the examples' art share: vectors, and writing PNG, WAV and GLB files."""

import json
import math
import struct
import wave
import zlib
from collections.abc import Sequence
from pathlib import Path

Vector = tuple[float, ...]


def add(a: Vector, b: Vector, scale: float = 1) -> Vector:
    return tuple(x + scale * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def find_normal(corners: Sequence[Vector]) -> Vector:
    total: Vector = (0, 0, 0)
    for i, corner in enumerate(corners):
        total = add(total, cross(corners[i - 1], corner))
    return add((0, 0, 0), total, 1 / math.hypot(*total))


def write_png(path: Path, side: int, values: Sequence[float], bits: int = 8, height: int = 0) -> None:
    """Grey, RGB or RGBA texels, whose values run from 0 to 1. With no height, a square."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height = height or side
    most = 2**bits - 1
    data = b"".join(max(0, min(most, round(most * value))).to_bytes(bits // 8, "big") for value in values)
    width = len(data) // height
    rows = b"".join(b"\0" + data[width * row:width * (row + 1)] for row in range(height))
    header = struct.pack(">IIBBBBB", side, height, bits, {1: 0, 3: 2, 4: 6}[len(values) // (side * height)], 0, 0, 0)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def write_wav(path: Path, signal: Sequence[float], peak: float, rate: int) -> None:
    scale = 32767 * peak / max(abs(sample) for sample in signal)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, len(signal), "NONE", ""))
        file.writeframes(struct.pack(f"={len(signal)}h", *(round(scale * sample) for sample in signal)))


class Buffer:
    VERTICES, INDICES = 34962, 34963

    def __init__(self) -> None:
        self.data = b""
        self.views: list[object] = []
        self.accessors: list[object] = []
        self.known: dict[tuple[str, int, bytes], int] = {}

    def add(self, rows: Sequence[Vector], code: str = "f", target: int = 0, bounded: bool = False) -> int:
        """Returns an accessor. Rounding hides the last bits, in which one C library's sines differ from another's."""
        width = len(rows[0])
        values = [round(value, 6) + 0 for row in rows for value in row]
        layout = f"<{len(values)}{code}"
        data = struct.pack(layout, *values)
        kind = {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}")
        key = (f"{kind} {code} {bounded}", target, data)
        if key not in self.known:
            self.known[key] = len(self.accessors)
            stored = struct.unpack(layout, data)
            bounds = {name: [pick(stored[i::width]) for i in range(width)] for name, pick in (("min", min), ("max", max))}
            self.accessors.append({"bufferView": len(self.views), "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
                                   "count": len(rows), "type": kind, **(bounds if bounded else {})})
            self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data),
                               **({"target": target} if target else {})})
            self.data += data + bytes(-len(data) % 4)
        return self.known[key]

    def write_glb(self, path: Path, document: dict[str, object]) -> None:
        whole = {**document, "accessors": self.accessors, "bufferViews": self.views, "buffers": [{"byteLength": len(self.data)}]}
        text = json.dumps(whole, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
