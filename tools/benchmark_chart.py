#!/usr/bin/env python3
"""Draws docs/benchmarks.svg: each named row's ratio to its peer, beside its target.

Usage: ./dev bench --json | tools/benchmark_chart.py NAME...
"""

import json
import math
import sys
from html import escape

from pictures import COLOURS, GUIDE, INK, ROOT, WALL, document

WIDTH, LABEL_WIDTH, ROW_HEIGHT, BORDER = 800, 380, 22, 16
DECADES = 3


def place(ratio: float) -> float:
    return LABEL_WIDTH + (WIDTH - LABEL_WIDTH - 3 * BORDER) * math.log10(max(ratio, 1)) / DECADES


def text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{INK}" text-anchor="{anchor}">{escape(words)}</text>'


def main(names: list[str]) -> str | None:
    rows = {row["name"]: row for row in json.load(sys.stdin)}
    if not names or not rows.keys() >= set(names):
        return f"{__doc__}\nThe rows are: {', '.join(rows)}"
    bottom = BORDER + ROW_HEIGHT * len(names)
    shapes = []
    for ratio in (10**decade for decade in range(DECADES + 1)):
        shapes.append(f'<path d="M{place(ratio):.0f} {BORDER}V{bottom}" stroke="{WALL}"/>')
        shapes.append(text(place(ratio), bottom + 16, f"{ratio:,}×", "middle"))
    for index, row in enumerate(rows[name] for name in names):
        top, end, target = BORDER + ROW_HEIGHT * index, place(row["ratio"]), row["target"] or 1
        colour = COLOURS[0 if row["ratio"] >= target else 1]
        shapes.append(text(LABEL_WIDTH - 8, top + 15, f"{row['name']}, against {row['peer_name']}", "end"))
        shapes.append(f'<path d="M{LABEL_WIDTH} {top + 4}H{end:.0f}v14H{LABEL_WIDTH}" fill="{colour}"/>')
        shapes.append(f'<path d="M{place(target):.0f} {top + 2}v18" stroke="{GUIDE}" stroke-width="3"/>')
        shapes.append(text(max(end, place(target)) + 6, top + 15, f"{row['ratio']:.3g}×", "start"))
    shapes.append(text(LABEL_WIDTH - 24, bottom + 16, "Times as fast. A grey mark is the target.", "end"))
    (ROOT / "docs/benchmarks.svg").write_text(document(WIDTH, bottom + 2 * BORDER, shapes), encoding="utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
