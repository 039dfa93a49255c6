"""What the manual's pictures share: colours, the frame, and the tracks of a scene."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLOURS = ["#2563eb", "#d97706", "#059669", "#c026d3"]
INK, WALL, GUIDE, PAPER = "#475569", "#cbd5e1", "#94a3b8", "#f8fafc"


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    heading: float


def run(scene: Path) -> dict[str, list[Pose]]:
    """Each body's pose on each tick, by the command that the script's argument names, or the release build's."""
    command = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build/release/bin/fixstep"
    tracks: dict[str, list[Pose]] = {}
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "trace.csv")
        subprocess.run([command, "run", scene, "--trace", trace], check=True, stdout=subprocess.DEVNULL)
        for row in csv.DictReader(trace.read_text(encoding="utf-8").splitlines()):
            tracks.setdefault(row["name"], []).append(Pose(float(row["x"]), float(row["y"]), float(row["heading"])))
    return tracks


def document(width: int, height: int, shapes: Sequence[str]) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="none" '
        'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" font-size="12">'
    )
    return "\n".join([head, f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>', *shapes, "</svg>\n"])
