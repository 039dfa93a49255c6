#!/usr/bin/env python3
"""Draws the pictures of docs/steering.md from the scenes in scenes/steering.

Usage: tools/steering_gallery.py [FIXSTEP_COMMAND]
"""

import math
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from pictures import COLOURS, GUIDE, INK, ROOT, WALL, Pose, document, run

WIDTH, HEIGHT, BORDER = 280, 180, 12

Point = Sequence[float]
Table = dict[str, Any]


def simplified(points: Sequence[Point], tolerance: float = 0.3) -> list[Point]:
    """Fewer points that stay within the tolerance of the line (Douglas and Peucker)."""
    if len(points) < 3:
        return list(points)
    (x0, y0), (x1, y1) = points[0], points[-1]

    def stray(index: int) -> float:
        x, y = points[index]
        share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / max((x1 - x0) ** 2 + (y1 - y0) ** 2, 1e-9)
        share = min(max(share, 0), 1)
        return math.hypot(x0 + (x1 - x0) * share - x, y0 + (y1 - y0) * share - y)

    worst = max(range(1, len(points) - 1), key=stray)
    if stray(worst) <= tolerance:
        return [points[0], points[-1]]
    return simplified(points[: worst + 1], tolerance)[:-1] + simplified(points[worst:], tolerance)


def line(points: Sequence[Point], style: str) -> str:
    return '<path d="M' + " ".join(f"{x:.1f} {y:.1f}" for x, y in simplified(points)) + f'" {style}/>'


class Picture:
    """One scene, fitted to the frame."""

    def __init__(self, scene: Table, tracks: dict[str, list[Pose]]) -> None:
        self.scene, self.tracks = scene, tracks
        self.tables: list[Table] = scene.get("body", []) + scene.get("group", [])
        self.behaviours: list[Table] = [one for table in self.tables for one in table.get("behaviour", [])]
        points: list[Point] = [
            (pose.x + side * self.table_of(name)["radius"], pose.y + side * self.table_of(name)["radius"])
            for name, track in tracks.items()
            for pose in track
            for side in (-1, 1)
        ]
        points += [point for outline, _ in self.walls() for point in outline]
        points += [point for one in self.behaviours for point in one.get("path", [])]
        xs, ys = [point[0] for point in points], [point[1] for point in points]
        self.centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.scale = min((WIDTH - 2 * BORDER) / (max(xs) - min(xs)), (HEIGHT - 2 * BORDER) / (max(ys) - min(ys)))

    def table_of(self, name: str) -> Table:
        named = {table["name"]: table for table in self.tables}
        return named.get(name) or named[name.rsplit("-", 1)[0]]

    def at(self, x: float, y: float) -> Point:
        return WIDTH / 2 + (x - self.centre[0]) * self.scale, HEIGHT / 2 + (y - self.centre[1]) * self.scale

    def line(self, points: Sequence[Point], style: str) -> str:
        return line([self.at(*point) for point in points], style)

    def walls(self) -> Iterator[tuple[list[Point], str]]:
        def box(x0: float, y0: float, x1: float, y1: float) -> list[Point]:
            return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]

        solid = f'fill="{WALL}" stroke="{WALL}"'
        for wall in self.scene.get("wall", []):
            x, y = wall.get("position", (0, 0))
            if "points" in wall:
                yield wall["points"], solid
            elif "half_size" in wall:
                across, down = wall["half_size"]
                yield box(x - across, y - down, x + across, y + down), solid
            else:
                turns = [step * math.pi / 24 for step in range(49)]
                yield [(x + wall["radius"] * math.cos(t), y + wall["radius"] * math.sin(t)) for t in turns], solid
        if "map" in self.scene:
            rows, size = self.scene["map"]["rows"], self.scene["map"]["tile_size"]
            yield box(0, 0, len(rows[0]) * size, len(rows) * size), f'stroke="{WALL}" stroke-width="2"'
            for y, row in enumerate(rows):
                for x in (x for x, cell in enumerate(row) if cell == "#"):
                    yield box(x * size, y * size, (x + 1) * size, (y + 1) * size), solid

    def guides(self, behaviour: Table) -> Iterator[str]:
        thin = f'stroke="{GUIDE}"'
        if "path" in behaviour:
            path = behaviour["path"] + (behaviour["path"][:1] if behaviour.get("mode") == "closed" else [])
            if "half_width" in behaviour:
                yield self.line(path, f'stroke="#e2e8f0" stroke-width="{2 * behaviour["half_width"] * self.scale:.1f}"')
            yield self.line(path, f'{thin} stroke-dasharray="3 3"')
        if "point" in behaviour:
            x, y = self.at(*behaviour["point"])
            yield f'<path d="M{x - 3:.1f} {y - 3:.1f}l6 6m0-6l-6 6" stroke="{INK}"/>'
        for cell, (across, down) in enumerate(behaviour.get("vectors", [])):
            x, y = ((part + 0.5) * behaviour["cell_size"] for part in reversed(divmod(cell, behaviour["columns"])))
            yield self.line([(x, y), (x + across, y + down)], thin)

    def body(self, pose: Pose, radius: float, style: str) -> str:
        (x, y), size, turn = self.at(pose.x, pose.y), radius * self.scale, math.radians(pose.heading)
        return (
            f'<g {style}><circle cx="{x:.1f}" cy="{y:.1f}" r="{size:.1f}"/>'
            f'<path d="M{x:.1f} {y:.1f}l{1.6 * size * math.cos(turn):.1f} {1.6 * size * math.sin(turn):.1f}"/></g>'
        )

    def svg(self) -> str:
        shapes = [self.line(outline, style) for outline, style in self.walls()]
        shapes += [shape for behaviour in self.behaviours for shape in self.guides(behaviour)]
        steered = [table for table in self.tables if "behaviour" in table or "align" in table]
        for name, track in self.tracks.items():
            table = self.table_of(name)
            colour = COLOURS[steered.index(table) % len(COLOURS)] if table in steered else INK
            shapes.append(self.line([(pose.x, pose.y) for pose in track], f'stroke="{colour}" opacity=".6"'))
            earlier = track[: -1 : math.ceil(len(track) / 6)] if len(self.tracks) < 5 else track[:1]
            shapes += [self.body(pose, table["radius"], f'stroke="{colour}" opacity=".3"') for pose in earlier]
            shapes.append(self.body(track[-1], table["radius"], f'stroke="{colour}" fill="{colour}" fill-opacity=".4"'))
        return document(WIDTH, HEIGHT, shapes)


def textbook_align(target: float, ticks: int) -> list[float]:
    """Slows inside 45 degrees, asks for nothing inside 1, and takes 0.1 s to change its rate. Our limits, at 60 Hz."""
    headings, rate = [0.0], 0.0
    for _ in range(ticks):
        rest = math.remainder(target - headings[-1], 360)
        if abs(rest) >= 1:
            wanted = math.copysign(360 * min(abs(rest) / 45, 1), rest)
            rate += min(max((wanted - rate) / 0.1, -720), 720) / 60
        headings.append(headings[-1] + rate / 60)
    return headings


def align_plot(tracks: dict[str, list[Pose]]) -> str:
    ticks = len(tracks["exact"]) - 1
    curves = {
        "Align": [pose.heading for pose in tracks["exact"]],
        "Align with an ease": [pose.heading for pose in tracks["eased"]],
        "The textbook's": textbook_align(170, ticks),
    }

    def at(tick: float, degrees: float) -> Point:
        return 50 + 490 * tick / ticks, 250 - degrees

    def label(point: Point, text: str, style: str) -> str:
        return f'<text x="{point[0]:.0f}" y="{point[1]:.0f}" {style}>{text}</text>'

    shapes = []
    for degrees in (0, 90, 170):
        shapes.append(line([at(0, degrees), at(ticks, degrees)], f'stroke="{WALL}"'))
        shapes.append(label(at(-3, degrees - 4), f"{degrees}&#176;", f'fill="{INK}" text-anchor="end"'))
    for tick in range(0, ticks + 1, 60):
        shapes.append(label(at(tick, -18), f"{tick // 60} s", f'fill="{INK}" text-anchor="middle"'))
    for index, (name, headings) in reversed(list(enumerate(curves.items()))):
        points = [at(*point) for point in enumerate(headings)]
        shapes.append(line(points, f'stroke="{COLOURS[index]}" stroke-width="2"'))
        shapes.append(label(at(0.7 * ticks, 60 - 18 * index), name, f'fill="{COLOURS[index]}"'))
    return document(560, 280, shapes)


def main() -> None:
    folder = ROOT / "docs/steering"
    folder.mkdir(parents=True, exist_ok=True)
    for scene in sorted((ROOT / "scenes/steering").glob("*.toml")):
        tracks = run(scene)
        picture = Picture(tomllib.loads(scene.read_text(encoding="utf-8")), tracks)
        (folder / f"{scene.stem}.svg").write_text(picture.svg(), encoding="utf-8")
        if scene.stem == "align":
            (folder / "align_plot.svg").write_text(align_plot(tracks), encoding="utf-8")


if __name__ == "__main__":
    main()
