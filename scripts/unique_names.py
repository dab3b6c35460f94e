"""Fails if two files define a type of one name in the same namespace, which links without a word and then misbehaves."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ANONYMOUS = re.compile(r"^namespace \{$.*?^\}  // namespace$", re.DOTALL | re.MULTILINE)
LINE = re.compile(r"^(?:namespace (\S+) \{|(?:class|struct|enum class) (\w+)(?: final)?(?: : .*| \{.*)|\}  // namespace.*)$",
                  re.MULTILINE)


def list_types(path: Path) -> set[str]:
    types = set()
    scopes: list[str] = []
    text = ANONYMOUS.sub("", path.read_text())
    for found in LINE.finditer(text):
        if found[1]:
            scopes.append(found[1])
        elif found[2]:
            types.add("::".join([*scopes, found[2]]))
        else:
            scopes.pop()
    return types


def main() -> int:
    homes: dict[str, Path] = {}
    status = 0
    for path in sorted([*ROOT.glob("src/**/*.[ch]pp"), *ROOT.glob("include/**/*.hpp")]):
        for name in sorted(list_types(path)):
            if homes.setdefault(name, path) != path:
                print(f"{name} is defined in both {homes[name].relative_to(ROOT)} and {path.relative_to(ROOT)}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
