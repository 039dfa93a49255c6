#!/usr/bin/env python3
"""Draws docs/gates.svg, the README's moving picture, from scenes/gates.toml.

Usage: tools/readme_animation.py [FIXSTEP_COMMAND]
"""

import tomllib

from pictures import COLOURS, ROOT, WALL, document, run

PIXELS_A_TILE = 14
TICKS_A_FRAME = 4


def main() -> None:
    path = ROOT / "scenes/gates.toml"
    scene = tomllib.loads(path.read_text(encoding="utf-8"))
    rows, groups = scene["map"]["rows"], [group["name"] for group in scene["group"]]
    size = PIXELS_A_TILE
    solid = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    outline = "".join(f"M{x * size} {y * size}h{size}v{size}h-{size}" for x, y in solid)
    shapes = [f'<path fill="{WALL}" d="{outline}"/>']
    for name, track in run(path).items():
        group = groups.index(name.rsplit("-", 1)[0])
        places = ";".join(f"{pose.x * size:.0f},{pose.y * size:.0f}" for pose in track[::TICKS_A_FRAME])
        shapes.append(
            f'<circle r="{scene["group"][group]["radius"] * size:.1f}" fill="{COLOURS[group]}">'
            f'<animateTransform attributeName="transform" type="translate" repeatCount="indefinite" '
            f'dur="{len(track) / scene["tick_rate"]:.1f}s" values="{places}"/></circle>'
        )
    (ROOT / "docs/gates.svg").write_text(document(len(rows[0]) * size, len(rows) * size, shapes), encoding="utf-8")


if __name__ == "__main__":
    main()
