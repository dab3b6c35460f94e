"""Fails unless the modules lean on each other only as docs/architecture.md says.

A module may link only modules in the rows above its own, and include only what it links, directly or through
another. A public header includes no private one, and no other library's but glm's, unless it is a native.hpp. Every
public header must be reachable from an umbrella header.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = ROOT / "include"
INCLUDE = re.compile(r'^#include [<"](.*)[>"]', re.MULTILINE)
# A dedicated server links these modules, so they must do without what is further down.
LAST_FOR_A_SERVER = "game"
DEVICE_HEADERS = ("SDL3/", "AL/", "vulkan/", "ft2build.h", "hb.h", "httplib.h")


def read_links(module: str) -> set[str]:
    found = re.search(r"USES ([a-z ]+)", (ROOT / "src" / module / "CMakeLists.txt").read_text())
    return set(found[1].split()) if found else set()


def find_owner(path: Path, name: str) -> tuple[str, bool]:
    """The module whose header an include names, or nothing, and whether every module above may see it."""
    if name.startswith("tumbler/"):
        return Path(name).parts[1].removesuffix(".hpp"), True
    for folder in (path.parent, ROOT / "src"):
        target = (folder / name).resolve()
        if target.is_file() and target.is_relative_to(ROOT / "src"):
            module, *rest = target.relative_to(ROOT / "src").parts
            return module, rest[0] == "shared"
    return "", False


def check_file(path: Path, module: str, linked: set[str], is_for_servers: bool) -> Iterator[str]:
    for name in INCLUDE.findall(path.read_text()):
        owner, is_offered = find_owner(path, name)
        is_standard = "." not in name and "/" not in name
        if owner and owner != module and owner not in linked:
            yield f"includes {name}, but {module} does not link {owner}"
        elif owner and owner != module and not is_offered:
            yield f"includes {name}, which is private to {owner}"
        elif path.is_relative_to(PUBLIC) and path.name != "native.hpp" and not (
                is_standard or name.startswith(("tumbler/", "glm/"))):
            yield f"is public, so it may not include {name}"
        elif is_for_servers and name.startswith(DEVICE_HEADERS):
            yield f"includes {name}, which a server would then need"


def list_unreachable() -> set[Path]:
    headers = set(PUBLIC.rglob("*.hpp"))
    unread = [path for path in headers if path.parent == PUBLIC / "tumbler" or path.name == "native.hpp"]
    while unread:
        path = unread.pop()
        if path in headers:
            headers.remove(path)
            unread += [PUBLIC / name for name in INCLUDE.findall(path.read_text())]
    return headers


def list_faults() -> Iterator[str]:
    order = re.findall(r"^\| \[`([a-z]+)`\]", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    for folder in sorted((ROOT / "src").iterdir()):
        if folder.name not in order:
            yield f"src/{folder.name} is not in the table of modules"
    linked: dict[str, set[str]] = {}
    for row, module in enumerate(order):
        direct = read_links(module)
        for other in sorted(direct - set(order[:row])):
            yield f"{module} links {other}, which is not above it in the table"
        linked[module] = direct.union(*(linked.get(other, set()) for other in direct))
        files = [*(ROOT / "src" / module).rglob("*.[ch]pp"), *(PUBLIC / "tumbler" / module).rglob("*.hpp")]
        for path in sorted([*files, PUBLIC / "tumbler" / f"{module}.hpp"]):
            if "starter" not in path.parts:
                for fault in check_file(path, module, linked[module], row <= order.index(LAST_FOR_A_SERVER)):
                    yield f"{path.relative_to(ROOT)} {fault}"
    for path in sorted(list_unreachable()):
        yield f"{path.relative_to(ROOT)} is in no umbrella header; list it, or move it to src/<module>/shared"


def main() -> int:
    faults = list(list_faults())
    print("\n".join(faults), end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
