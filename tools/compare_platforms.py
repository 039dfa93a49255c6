#!/usr/bin/env python3
"""usage: compare_platforms.py NAME=COMMAND...

Each command prints lines of "scene set hash". Prints them as a table, and fails unless every row is the same.
"""

import shlex
import subprocess
import sys


def run(platforms: list[str]) -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for platform in platforms:
        name, command = platform.split("=", 1)
        result = subprocess.run(shlex.split(command), stdout=subprocess.PIPE, text=True, check=False)
        if result.returncode != 0 or not result.stdout:
            sys.exit(f"{name} did not run its scenes (exit status {result.returncode})")
        for scene, simd, digest in map(str.split, result.stdout.splitlines()):
            rows.setdefault(f"{name} {simd}", {})[scene] = digest
    return rows


def main(platforms: list[str]) -> str | None:
    if not platforms:
        return __doc__
    rows = run(platforms)
    first = next(iter(rows.values()))
    print(" " * 16 + "".join(f"{scene:18}" for scene in first).rstrip())
    for name, row in rows.items():
        cells = "".join(f"{row.get(scene, 'missing'):18}" for scene in first)
        print(f"{name:16}{cells}{'same' if row == first else 'DIFFERENT'}")
    return None if all(row == first for row in rows.values()) else "The platforms disagree."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
