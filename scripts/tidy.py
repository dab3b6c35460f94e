"""Runs clang-tidy on each file of a build, skipping those that have passed with the same contents.

Usage: tidy.py BUILD_FOLDER [PART_OF_A_PATH...]

A pass is remembered under the user's cache folder, by a hash of the tool's version, its configuration, the
compile command, and the file with everything it includes. The checkout's location is left out of the hash.

Most of clang-tidy's time goes on the headers, so neighbouring files are joined and checked as one. If that fails,
for a finding or because they do not compile together, each is checked by itself.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOL = str(ROOT / ".deps" / "tidy" / "bin" / "clang-tidy")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tumbler" / "tidy"
MOST_IN_A_BATCH = 10

# The name that a line at the left margin declares, or else nothing.
DECLARATION = re.compile(r"^(?:using (\w+) =|(?:class|struct|enum class) (\w+)"
                         r"|(?!using|namespace)[\w[][^(={\n]*? [*&]?(\w+) ?[(={[])", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    command: tuple[str, ...]  # Without its input and output.
    folder: str
    mark: Path


@functools.cache
def hash_file(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@functools.cache
def hash_tool() -> bytes:
    version = subprocess.run([TOOL, "--version"], check=True, capture_output=True).stdout
    return b"".join(line for line in version.splitlines() if b"version" in line) + hash_file(ROOT / ".clang-tidy")


def list_entries(build: Path) -> Iterator[dict[str, str]]:
    """The build's commands for written files. One for a unity file stands for each file that that includes."""
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        names = re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE) if path.parent.name == "Unity" else [path]
        yield from ({**entry, "file": str(name)} for name in names if not Path(name).is_relative_to(build.resolve()))


def examine(entry: dict[str, str]) -> Source:
    words = shlex.split(entry["command"])
    command = tuple(words[:words.index("-o")])
    rule = subprocess.run([*command, entry["file"], "-M"], cwd=entry["directory"], capture_output=True, text=True).stdout
    inputs = [Path(entry["directory"], name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    key = hashlib.sha256(hash_tool() + entry["command"].replace(str(ROOT), "").encode())
    for path in inputs or [Path(entry["file"])]:
        key.update(hash_file(path))
    return Source(Path(entry["file"]), command, entry["directory"], CACHE / key.hexdigest())


@functools.cache
def list_names(path: Path) -> frozenset[str]:
    return frozenset("".join(found) for found in DECLARATION.findall(path.read_text()))


def get_kind(source: Source) -> tuple[object, ...]:
    return source.path.parent, source.command, re.findall(r"^using namespace .*", source.path.read_text(), re.MULTILINE)


def make_batches(sources: list[Source]) -> list[list[Source]]:
    """Files of one kind that declare no name alike, the largest batch first."""
    batches: list[list[Source]] = []
    for source in sources:
        for batch in batches:
            if (len(batch) < MOST_IN_A_BATCH and get_kind(batch[0]) == get_kind(source)
                    and all(list_names(source.path).isdisjoint(list_names(other.path)) for other in batch)):
                batch.append(source)
                break
        else:
            batches.append([source])
    return sorted(batches, key=len, reverse=True)


def join(batch: list[Source]) -> str:
    lines: list[str] = []
    for source in batch:
        included = {line for line in lines if line.startswith("#include")}
        lines += [line for line in source.path.read_text().splitlines() if line not in included]
    return "\n".join(lines) + "\n"


@functools.cache
def find_standard_library() -> list[str]:
    """The tool has a prefix of its own, so it must be told where the system's headers are."""
    target, runtime = (subprocess.run(["g++", option], check=True, capture_output=True, text=True).stdout.strip()
                       for option in ("-dumpmachine", "-print-libgcc-file-name"))
    return [f"--target={target}", "--sysroot=/", f"--gcc-install-dir={Path(runtime).parent}"]


def run_tool(path: Path, like: Source) -> "subprocess.CompletedProcess[str]":
    arguments = [TOOL, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(path), "--", *like.command[1:],
                 *find_standard_library(), f"-iquote{like.path.parent}", "-Wno-unknown-warning-option"]
    return subprocess.run(arguments, cwd=like.folder, capture_output=True, text=True)


def check(batch: list[Source]) -> None:
    """Leaves a mark for each file that passes."""
    if len(batch) > 1:
        with tempfile.TemporaryDirectory() as folder:
            joined = Path(folder, "joined.cpp")
            joined.write_text(join(batch))
            result = run_tool(joined, batch[0])
        if result.returncode == 0:
            for source in batch:
                source.mark.touch()
            return
        cause = next((line for line in result.stdout.splitlines() if "error:" in line), "")
        print(f"Checking {len(batch)} files of {batch[0].path.parent.name} one by one, after {cause}", flush=True)

    for source in batch:
        result = run_tool(source.path, source)
        if result.returncode == 0:
            source.mark.touch()
        else:
            print(result.stdout or result.stderr, flush=True)


def main() -> int:
    build = Path(sys.argv[1])
    parts = sys.argv[2:] or [""]
    entries = {entry["file"]: entry for entry in list_entries(build) if any(part in entry["file"] for part in parts)}
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = list(pool.map(examine, entries.values()))
        list(pool.map(check, make_batches([source for source in sources if not source.mark.exists()])))
    clean = sum(source.mark.exists() for source in sources)
    print(f"clang-tidy: {clean} of {len(sources)} files are clean")
    return 0 if sources and clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
