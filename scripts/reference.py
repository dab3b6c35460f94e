"""Writes docs/components.md from what a program's `schema` command prints. With --check, it only compares.

What the Schema does not describe takes its comment from the public header.

Usage: reference.py PROGRAM [--check]
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Node = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/components.md"
STRUCT = re.compile(r"^((?:///.*\n)*)struct (\w+) \{\n((?:(?: .*)?\n)*)\};", re.MULTILINE)
FIELD = re.compile(r"^((?:  /// .*\n)*)  [\w:<>, ]+ (\w+)(?: = .*|\{.*\})?;( +///< .*)?$", re.MULTILINE)
# Bounds from here on only keep the arithmetic safe, or are those of the C++ type.
HUGE = 1_000_000
MOST_NAMES_INLINE = 8
HEAD = """# Component reference

Every component and resource, and the types that they and a scene's top-level keys hold. `scripts/reference.py` makes this
page from the `Schema`. Units are metres, seconds, kilograms and degrees, and colours are linear. Bounds of a million or more
are left out. [Gameplay](gameplay.md#rules) and [combat](combat.md#conditions-actions-and-triggers) list the triggers,
conditions and actions.
"""


def read_comments() -> dict[str, str]:
    """By "Type" and "Type.field"."""
    comments = {}
    for header in sorted((ROOT / "include").rglob("*.hpp")):
        text = re.sub(r"^namespace (actions|conditions|triggers) \{$.*?^\}  // namespace", "", header.read_text(),
                      flags=re.DOTALL | re.MULTILINE)
        for above, name, body in STRUCT.findall(text):
            comments[name] = above
            comments.update((f"{name}.{field}", before + after) for before, field, after in FIELD.findall(body))
    return {key: " ".join(re.sub("///<?", "", text).replace("|", "\\|").split()) for key, text in comments.items()}


def link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def describe_bounds(node: Node) -> str:
    low, high = node.get("minimum", -HUGE), node.get("maximum", HUGE)
    most = f" up to {high:g}" if high < HUGE else ""
    if "exclusiveMinimum" in node:
        return f" above {node['exclusiveMinimum']:g}{most}"
    return most if low <= -HUGE else f" from {low:g} to {high:g}" if most else f" from {low:g}"


def show_default(node: Node) -> str:
    value = node.get("default")
    if value in (None, "", []) or isinstance(value, dict) or len(json.dumps(value)) > 40:
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


class Reference:
    def __init__(self, schema: Node) -> None:
        self.schema = schema
        self.definitions: dict[str, Node] = schema["definitions"]
        self.mentioned: set[str] = set()
        self.comments = read_comments()

    def list_names(self, name: str) -> list[str]:
        return [f"`{word}`" for word in self.definitions[name].get("anyOf", [{}])[0].get("enum", [])]

    def describe_reference(self, name: str) -> str:
        if name == "scene-reference":
            return "entity"
        if name in ("Action", "Condition", "Trigger"):
            return f"[{name.lower()}](gameplay.md#rules)"
        if 0 < len(self.list_names(name)) <= MOST_NAMES_INLINE:
            return ", ".join(self.list_names(name))
        self.mentioned.add(name)
        return link(name)

    def describe_type(self, node: Node) -> str:
        if "$ref" in node:
            return self.describe_reference(node["$ref"].rpartition("/")[2])
        if "allOf" in node:
            return self.describe_type(node["allOf"][0])
        if "anyOf" in node:
            return self.describe_type(node["anyOf"][0]) + ", or null"
        if node["type"] == "array":
            return (f"{node['maxItems']} × " if "maxItems" in node else "list of ") + self.describe_type(node["items"])
        if node["type"] == "object":
            return "map of " + self.describe_type(node["additionalProperties"])
        kind: str = node["type"]
        return {"string": "text", "boolean": "switch"}.get(kind, kind) + describe_bounds(node)

    def explain(self, key: str, node: Node) -> str:
        return str(node.get("description", self.comments.get(key, "")))

    def describe(self, name: str) -> str:
        definition = self.definitions[name]
        parts = [f"### {name}", self.explain(name, definition), ", ".join(self.list_names(name))]
        fields = definition.get("anyOf", [definition])[0].get("properties", {})
        if fields and "anyOf" in definition:
            parts.append("Its first field alone may stand for it.")
        rows = [f"| `{field}` | {self.describe_type(node)} | {show_default(node)} | "
                f"{self.explain(f'{name}.{field}', node)} |"
                for field, node in fields.items()]
        parts.append("\n".join(["| Field | Holds | Default | Notes |", "|---|---|---|---|", *rows]) if rows else "")
        return re.sub("  +", " ", "\n\n".join(part for part in parts if part))

    def write(self) -> str:
        keys = self.schema["properties"]
        components = list(self.definitions["scene-entity"]["properties"]["components"]["properties"])
        resources = list(keys["resources"]["properties"])
        own_keys = list(keys)[list(keys).index("entities") + 1:]
        parts = [HEAD.rstrip(), "## Top-level keys", "\n".join(
            ["| Key | Holds |", "|---|---|", *(f"| `{key}` | {self.describe_type(keys[key])} |" for key in own_keys)])]
        for title, names in (("Components", components), ("Resources", resources)):
            parts += [f"## {title}", " · ".join(map(link, names)), *map(self.describe, names)]
        others: dict[str, str] = {}
        while undescribed := self.mentioned - {*components, *resources, *others}:
            others.update((name, self.describe(name)) for name in undescribed)
        return "\n\n".join([*parts, "## Other types", *(others[name] for name in sorted(others))]) + "\n"


def main() -> int:
    page = Reference(json.loads(subprocess.run([sys.argv[1], "schema"], check=True, stdout=subprocess.PIPE).stdout)).write()
    if "--check" not in sys.argv:
        PAGE.write_text(page)
    elif page != PAGE.read_text():
        print(f"{PAGE.name} is out of date; run: python3 scripts/reference.py {sys.argv[1]}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
