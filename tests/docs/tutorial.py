"""Follows the tutorial in an empty folder, and then wins the game that it makes.

Usage: tutorial.py PAGE PROGRAM [FOLDER]

An `sh` block is run, and each line of a `text` block must be in what that printed. A `diff` block edits a file.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


class Reader:
    def __init__(self, program: Path, folder: Path) -> None:
        self.folder = folder
        self.printed = ""
        # Where a reader would get a window, this plays for two seconds.
        self.prelude = (f'tumbler() {{ [[ $1 != run || $* == *--headless* ]] || set -- "$@" --headless --ticks 120\n'
                        f'{shlex.quote(str(program))} "$@"; }}\n')

    def run(self, commands: str) -> None:
        result = subprocess.run(["bash", "-ec", f"{self.prelude}{commands}\npwd"], cwd=self.folder, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.printed = result.stdout
        assert result.returncode == 0, f"{commands}failed:\n{self.printed}"
        self.folder = Path(self.printed.splitlines()[-1])

    def expect(self, lines: str) -> None:
        for line in lines.splitlines():
            assert line in self.printed, f'"{line}" is not in:\n{self.printed}'

    def edit(self, diff: str) -> None:
        head, _, hunks = diff.partition("\n")
        path = self.folder / head.removeprefix("+++ ")
        text = path.read_text() if path.exists() else ""
        for hunk in hunks.split("@@\n"):
            before, after = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] in kept) for kept in (" -", " +"))
            assert text.count(before) == 1, f"{path.name} does not have this once:\n{before}"
            text = text.replace(before, after)
        path.write_text(text)
        self.run("tumbler check game.json\n")


def follow(page: Path, reader: Reader) -> None:
    steps = {"sh": reader.run, "text": reader.expect, "diff": reader.edit}
    for kind, body in BLOCK.findall(page.read_text()):
        steps[kind](body)
    reader.run("packed/play --headless --ticks 600\n")
    reader.expect("Caught")
    reader.edit('+++ scripts/player.as\n-    const vec2 move = Axis2D("Move");\n+    const vec2 move(0.7, 0.7);\n')
    reader.run("tumbler run game.json --headless --ticks 600 --check-rollback\n")
    reader.expect("All three")
    assert "Caught" not in reader.printed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        follow(Path(sys.argv[1]), Reader(Path(sys.argv[2]).resolve(), Path(sys.argv[3] if len(sys.argv) > 3 else folder)))


if __name__ == "__main__":
    main()
