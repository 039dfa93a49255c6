#!/usr/bin/env python3
"""Fails if a layer includes one that is not beneath it, or a header that its platforms lack."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each layer and those directly beneath it. It may also include whatever they may.
BENEATH: dict[str, list[str]] = {
    "base": [],
    "math": ["base"],
    "collide": ["math"],
    "baked": ["collide"],
    "move": ["collide"],
    "steer": ["math"],
    "navigate": ["collide"],
    "crowd": ["collide"],
    "world": ["baked", "move", "steer", "navigate", "crowd"],
    "rollback": ["world"],
    "formats": ["baked"],
    "simulation": ["formats", "capi"],
    "capi": ["rollback"],
}
# Readers fill in the world's plain definitions, but never see a World.
ALSO_ALLOWED = {"formats": {"fixstep/world/body.hpp", "fixstep/world/behaviour.hpp"}}
# Public headers and folders that are named after no layer.
TOP_HEADERS = {"fixstep.hpp": "capi", "fixstep.h": "capi", "somath.h": "capi", "SoMath.h": "capi", "c": "capi",
               "formats.h": "simulation"}
# No layer does I/O or starts a thread, and only the readers use libraries beyond Highway and xxHash.
NO_LAYER = re.compile(r"(iostream|fstream|cstdio|stdio\.h|filesystem|thread|mutex|future|chrono|stdexcept)$")
READERS_ONLY = re.compile(r"(sstream|locale|regex|zlib\.h|zstd\.h|pugixml\.hpp)$|(toml\+\+|nlohmann|fmt|CLI|tbb)/")
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def reachable(layer: str) -> set[str]:
    return {layer}.union(*map(reachable, BENEATH[layer]))


def layer_of(header: str) -> str:
    """The first folder or the stem of a path as an #include writes it."""
    name = header.removeprefix("fixstep/")
    return TOP_HEADERS.get(name.split("/")[0]) or re.split(r"[/.]", name)[0]


def objection(layer: str, header: str) -> str | None:
    if ".." in header.split("/"):
        return "write the path from src/ or include/"
    if NO_LAYER.match(header) or (layer != "formats" and READERS_ONLY.match(header)):
        return f"{layer} must build without it"
    other = layer_of(header)
    if "/" in header and other in BENEATH and other not in reachable(layer):
        return None if header in ALSO_ALLOWED.get(layer, ()) else f"{other} is not beneath {layer}"
    return None


def problems(root: Path) -> Iterator[str]:
    for folder in (root / "include", root / "src"):
        for path in sorted(folder.rglob("*")):
            if path.suffix not in (".c", ".cpp", ".h", ".hpp", ".inc"):
                continue
            layer = layer_of(path.relative_to(folder).as_posix())
            if layer not in BENEATH:
                yield f"{path.relative_to(root)}: belongs to no layer"
                continue
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if (match := INCLUDE.match(line)) and (reason := objection(layer, match[1])):
                    yield f"{path.relative_to(root)}:{number}: includes {match[1]}: {reason}"


if __name__ == "__main__":
    found = list(problems(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent))
    sys.exit("\n".join(found) or None)
