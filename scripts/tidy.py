"""Runs clang-tidy on each file of a build, skipping those that have passed with the same contents.

Usage: tidy.py BUILD_FOLDER [PART_OF_A_PATH...]

A pass is remembered under the user's cache folder, by a hash of the tool's version, its configuration, the
compile command, and the file with everything it includes. The checkout's location is left out of the hash.
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tumbler" / "tidy"


@functools.cache
def hash_file(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@functools.cache
def hash_tool() -> bytes:
    version = subprocess.run([TOOL, "--version"], check=True, capture_output=True).stdout
    return version.splitlines()[0] + hash_file(ROOT / ".clang-tidy")


def list_inputs(entry: dict[str, str]) -> list[Path]:
    arguments = shlex.split(entry["command"])
    output = arguments.index("-o")
    del arguments[output:output + 2]
    rule = subprocess.run([*arguments, "-M"], cwd=entry["directory"], capture_output=True, text=True).stdout
    return [Path(entry["directory"], name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def check(entry: dict[str, str], build: Path) -> bool:
    inputs = list_inputs(entry)
    key = hashlib.sha256(hash_tool() + entry["command"].replace(str(ROOT), "").encode())
    for path in inputs:
        key.update(hash_file(path))
    mark = CACHE / key.hexdigest()
    if inputs and mark.exists():
        return True

    result = subprocess.run([TOOL, "--quiet", "-p", str(build), entry["file"]], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1])
    parts = sys.argv[2:] or [""]
    commands = json.loads((build / "compile_commands.json").read_text())
    written = (entry for entry in commands if not Path(entry["file"]).is_relative_to(build.resolve()))
    entries = {entry["file"]: entry for entry in written if any(part in entry["file"] for part in parts)}
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: check(entry, build), entries.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
