#!/usr/bin/env python3
"""usage: compare_platforms.py NAME=COMMAND...

Runs each platform's build of ports/pinned, whose main.cpp describes what it prints. Then each platform that saved
snapshots plays on from those of all the others. Prints a table, and fails unless every tick has one hash.

The first platform is the reference and must play every scene. A command that saves no snapshots, such as a console's,
may leave scenes out.
"""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field


@dataclass
class Platform:
    name: str
    command: list[str]
    # For each way of playing, each scene's runs, with a hash for each tick.
    ways: dict[str, dict[str, list[list[str]]]] = field(default_factory=dict)
    snapshots: set[str] = field(default_factory=set)

    def run(self, *arguments: str, given: str = "") -> None:
        result = subprocess.run([*self.command, *arguments], input=given, stdout=subprocess.PIPE, text=True)
        if result.returncode != 0 or not result.stdout:
            sys.exit(f"{self.name} did not play its scenes (exit status {result.returncode})")
        for line in result.stdout.splitlines():
            if line.startswith("snapshot "):
                self.snapshots.add(line)
            else:
                _, scene, way, *hashes = line.split()
                self.ways.setdefault(way, {}).setdefault(scene, []).append(hashes)


def verdict(runs: list[list[str]], reference: list[str], is_resumed: bool) -> str:
    """A resumed run starts in the middle."""
    start = len(reference) // 2 if is_resumed else 0
    for hashes in runs:
        for tick, (ours, expected) in enumerate(zip(hashes, reference[start:]), start):
            if ours != expected:
                return f"TICK {tick}"
        if start + len(hashes) != len(reference):
            return "LENGTH"
    return "same" if runs else "MISSING"


def main(arguments: list[str]) -> str | None:
    if not arguments:
        return __doc__
    platforms = [Platform(name, shlex.split(command)) for name, command in (text.split("=", 1) for text in arguments)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(Platform.run, platforms))
        # Equal snapshots need loading only once.
        snapshots = "\n".join(sorted(set().union(*(platform.snapshots for platform in platforms)))) + "\n"
        savers = [platform for platform in platforms if platform.snapshots]
        for resumed in [pool.submit(platform.run, "resume", given=snapshots) for platform in savers]:
            resumed.result()

    reference = {scene: runs[0] for scene, runs in next(iter(platforms[0].ways.values())).items()}
    saved = {line.split()[1] for line in platforms[0].snapshots}

    def print_row(title: str, cells: list[str]) -> None:
        print((f"{title:30}" + "".join(f"{cell:13}" for cell in cells)).rstrip())

    print_row("", list(reference))
    print_row("ticks", [str(len(hashes)) for hashes in reference.values()])
    print_row("last hash", [hashes[-1][:8] for hashes in reference.values()])
    verdicts: set[str] = set()
    for platform in platforms:
        for way, scenes in platform.ways.items():
            # Only scenes with a world have snapshots and threads.
            needed = saved if platform.snapshots or platform is platforms[0] else set()
            cells = [
                verdict(scenes.get(scene, []), hashes, way == "resumed") if scene in scenes or scene in needed else "-"
                for scene, hashes in reference.items()
            ]
            print_row(f"{platform.name} {way}", cells)
            verdicts.update(cells)
    return None if verdicts <= {"same", "-"} else "The platforms disagree."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
