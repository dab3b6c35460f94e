"""Draws the core workloads as an SVG bar chart."""

from targets import CONTENDERS, CORE, Figures

SERIES = {"world": "#1f6fd0", "arrays": "#a9c4e8", "entt-group": "#d9a066", "entt-view": "#a85f1b"}
LABELS = CONTENDERS | {"world": "Tumbler"}
LEFT, BAR_ROOM, RIGHT, TOP, BAR, GAP = 190, 500, 70, 78, 13, 14


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{words}</text>'


def draw(figures: Figures, size: int) -> str:
    parts = [
        text(16, 26, f"Nanoseconds an entity, at {size:,} entities", 'font-size="16" font-weight="bold"'),
        text(16, 44, "Shorter is faster. Each workload has its own scale.", 'fill="#555"'),
    ]
    for index, (name, colour) in enumerate(SERIES.items()):
        parts.append(f'<rect x="{LEFT + index * 110}" y="54" width="11" height="11" fill="{colour}"/>')
        parts.append(text(LEFT + index * 110 + 16, 64, LABELS[name]))

    y = TOP
    for workload, label in CORE.items():
        values = {name: figures[workload][size][name] for name in SERIES if name in figures[workload][size]}
        parts.append(text(LEFT - 10, y + len(values) * BAR / 2 + 4, label, 'text-anchor="end"'))
        for name, value in values.items():
            width = BAR_ROOM * value / max(values.values())
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{width:.1f}" height="{BAR - 2}" fill="{SERIES[name]}"/>')
            parts.append(text(LEFT + width + 5, y + BAR - 3, f"{value:.3g}", 'font-size="11"'))
            y += BAR
        y += GAP

    head = (f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + BAR_ROOM + RIGHT}" height="{y}" '
            'font-family="sans-serif" font-size="12" fill="#222">')
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
