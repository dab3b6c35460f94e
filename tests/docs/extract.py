"""Turns the C++ examples of a page of the manual into GoogleTest cases.

Usage: extract.py PAGE OUTPUT

The page's first `cpp` block holds what its examples share. Every later one is the body of a test, and the `text`
block after it is what that must print.
"""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(cpp|text)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def main() -> int:
    page, output = Path(sys.argv[1]), Path(sys.argv[2])
    text = page.read_text()
    blocks = [(found[1], found[2], text.count("\n", 0, found.start()) + 2) for found in BLOCK.finditer(text)]
    if [kind for kind, _, _ in blocks] != ["cpp"] + ["cpp", "text"] * (len(blocks) // 2):
        sys.exit(f"{page}: after the first cpp block, each needs one text block with what it prints")

    def quote(code: str, line: int) -> str:
        return f'#line {line} "{page.name}"\n{code}'

    parts = ['#include "docs/example.hpp"\n', quote(*blocks[0][1:])]
    for (_, code, line), (_, printed, _) in zip(blocks[1::2], blocks[2::2]):
        parts += [f"TEST(Manual, {page.stem}_line_{line}) {{\n",
                  "const std::string printed = tumbler::test::RunExample([] {\n", quote(code, line), "});\n",
                  f'EXPECT_EQ(printed, R"text({printed})text");\n}}\n']
    output.write_text("".join(parts))
    return 0


if __name__ == "__main__":
    sys.exit(main())
