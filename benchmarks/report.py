"""Runs the benchmarks of one or more builds and prints their ratios beside the targets, as Markdown."""

import argparse
import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import chart
from targets import CONTENDERS, CORE, GROWTH, GROWTH_LIMIT, PEERS, TARGETS, TIE, Figures

ROOT = Path(__file__).resolve().parent.parent
BUILDS = {"release": "g++ -O3", "bench-o2": "g++ -O2", "bench-clang": "clang -O3"}


def time_compilers(build: Path) -> dict[str, float]:
    """Seconds to compile the same small program each way, with the build's own compiler and level."""
    commands = json.loads((build / "compile_commands.json").read_text())
    words = shlex.split(next(entry["command"] for entry in commands if "benchmarks/main.cpp" in entry["file"]))
    compiler = [words[0], "-std=c++20", *(word for word in words if word.startswith("-O")), "-DNDEBUG",
                f"-I{ROOT}/include", f"-I{ROOT}/.deps/include", "-c", "-o", str(build / "compile_time.o")]
    best = {"world": float("inf"), "entt-view": float("inf")}
    for _ in range(5):
        for contender, source in zip(best, ["with_tumbler.cpp", "with_entt.cpp"]):
            start = time.perf_counter()
            subprocess.run([*compiler, str(ROOT / "benchmarks/compile_time" / source)], check=True)
            best[contender] = min(best[contender], time.perf_counter() - start)
    return best


def measure(preset: str, only: str, passes: int) -> Figures:
    build = ROOT / "build" / preset
    figures: Figures = {}
    for number in range(passes):
        print(f"Measuring {BUILDS[preset]}, pass {number + 1} of {passes}", file=sys.stderr)
        output = subprocess.run([str(build / "bin/tumbler_bench"), only], check=True, stdout=subprocess.PIPE, text=True)
        for line in output.stdout.splitlines():
            workload, size, contender, value = line.split("\t")
            values = figures.setdefault(workload, {}).setdefault(int(size), {})
            values[contender] = min(float(value), values.get(contender, float("inf")))
    if only in "compile":
        figures["compile"] = {1: time_compilers(build)}
    return figures


def table(head: list[str], rows: list[list[str]]) -> str:
    widths = [max(len(row[column]) for row in [head, *rows]) for column in range(len(head))]
    lines = [head, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines) if rows else ""


def mark(words: str, holds: bool) -> str:
    return words if holds else f"**{words} (miss)**"


def tabulate_times(figures: Figures) -> str:
    def cell(workload: str, contender: str) -> str:
        return " / ".join(f"{values[contender]:.3g}" for values in figures[workload].values() if contender in values)

    rows = [[label, *(cell(workload, name) for name in CONTENDERS)]
            for workload, label in CORE.items() if workload in figures]
    return table(["ns an entity, 100k / 1M", *CONTENDERS.values()], rows)


def tabulate_targets(builds: dict[str, Figures]) -> str:
    first = next(iter(builds.values()))
    rows = []
    for target in (target for target in TARGETS if target.workload in first):
        goal, _, unit = target.format(target.limit).partition("×")
        row = [target.label, PEERS[target.peer] if target.peer else "", goal + ("×" + unit if unit else " at most")]
        for figures in builds.values():
            ratios = [target.get_ratio(values) for values in figures.get(target.workload, {}).values()]
            row.append(" / ".join(mark(target.format(ratio).partition("×")[0], ratio <= target.limit) for ratio in ratios))
        rows.append(row)

    for contender in ("registry", "archetype-world"):
        worst = [[values[contender] / values["world"] for workload in CORE if workload in figures
                  for values in figures[workload].values() if contender in values] for figures in builds.values()]
        if all(worst):
            cells = [mark(f"{max(ratios):.2f}", max(ratios) <= TIE) for ratios in worst]
            rows.append([f"{CONTENDERS[contender]}, its worst row", "World", f"{TIE}× the cost", *cells])

    others = [""] * (len(builds) - 1)
    for workload, label in ((workload, label) for workload, label in GROWTH.items() if workload in first):
        large, small = first[workload][100_000], first[workload][10_000]
        growth = 10 * large["world"] / small["world"]
        cell = mark(f"{growth:.1f}", growth <= GROWTH_LIMIT)
        rows.append([f"{label}, 100k entities", "10k entities", f"{GROWTH_LIMIT:.0f}× the cost", cell, *others])
        if "ten-games" in large:
            ratio = large["world"] / large["ten-games"]
            cell = mark(f"{ratio:.2f}", ratio <= GROWTH_LIMIT / 10)
            rows.append(["The same", "ten games of 10k", f"{GROWTH_LIMIT / 10}× the cost", cell, *others])
    return table(["Workload", "Against", "Target", *(BUILDS[preset] for preset in builds)], rows)


def write_docs(tables: dict[str, str], figures: Figures) -> None:
    page = ROOT / "docs/performance.md"
    text = page.read_text()
    for name, rows in tables.items():
        text = re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", f"\\1{rows}\n\\2", text, flags=re.DOTALL)
    page.write_text(text)
    (ROOT / "docs/performance.svg").write_text(chart.draw(figures, 1_000_000))


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run only the workloads with this in their name")
    parser.add_argument("--all", action="store_true", help="also build and measure the core with g++ -O2 and clang")
    parser.add_argument("--passes", type=int, default=3, help="how many processes to take the best of")
    parser.add_argument("--docs", action="store_true", help="as --all, and rewrite the manual's tables and chart")
    options = parser.parse_args()
    if options.docs and options.only:
        parser.error("--docs needs every workload")

    presets = list(BUILDS) if options.all or options.docs else ["release"]
    for preset in presets:
        subprocess.run([ROOT / "scripts/build", preset, "tumbler_bench"], check=True, stdout=sys.stderr)
    builds = {preset: measure(preset, options.only, options.passes) for preset in presets}
    if not builds["release"]:
        parser.error(f"no workload has \"{options.only}\" in its name")

    tables = {"times": tabulate_times(builds["release"]), "targets": tabulate_targets(builds)}
    print("\n\n".join(rows for rows in tables.values() if rows))
    if options.docs:
        write_docs(tables, builds["release"])
    elif not options.only:
        (ROOT / "build/release/performance.svg").write_text(chart.draw(builds["release"], 1_000_000))
        print("\nThe chart is in build/release/performance.svg")
    return 0


if __name__ == "__main__":
    sys.exit(main())
