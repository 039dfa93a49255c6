#!/usr/bin/env python3
"""Runs the ROMs in mGBA, and prints their hashes, cycles and sizes. `./dev gba` builds what it needs.

It fails if a hash differs from the desktop's, the demo misses a frame, or a ROM holds floating-point code.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROMS = Path("build/gba")
DESKTOP = Path("build/release/bin")
FRAME = 280896
SOFT_FLOAT = re.compile(r"__aeabi_([df][a-z2]+|u?[il]2[df])\b")


class Figure(NamedTuple):
    name: str
    value: int
    unit: str
    budget: int = 0
    note: str = ""


def output_of(*command: str | Path, feed: str = "") -> str:
    result = subprocess.run(command, input=feed, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{result.stdout[-300:]}\n{' '.join(map(str, command))} failed")
    return result.stdout


def emulate(name: str) -> str:
    script = ["--script", "ports/gba/demo/tour.keys", "--pictures", str(ROMS)] if name == "demo" else []
    return output_of(DESKTOP / "fixstep_mgba", ROMS / f"{name}.gba", *script)


def results_in(log: str) -> list[str]:
    """Every line but those that only the console can know."""
    return [line for line in log.splitlines() if not line.startswith(("keys", "mean", "worst", "count", "bytes"))]


def problems_of(name: str, log: str) -> list[str]:
    problems = []
    ours, theirs = results_in(log), results_in(output_of(DESKTOP / f"gba_{name}", feed=log))
    last = ours[-1] if ours else ""
    print(f"{name + '.gba':16}{len(ours):3} results, {'as' if ours == theirs else 'NOT AS'} on the desktop: {last}")
    if not ours or ours != theirs:
        problems.append(f"{name}.gba and the desktop disagree.")
    if found := SOFT_FLOAT.search(output_of("arm-none-eabi-nm", "--defined-only", ROMS / "bin" / f"gba_{name}")):
        problems.append(f"{name}.gba links {found[0]}.")
    return problems


def readings(log: str) -> dict[str, int]:
    return {label: int(value) for label, _, value in (line.rpartition(" ") for line in log.splitlines())}


def program_bytes(rom: str) -> int:
    """By the link map: the ROM that holds the program, its art and its start-up code.

    All else counts as the engine's: its inline functions, the runtime's arithmetic and the C library too.
    """
    placed = (ROMS / f"{rom}.map").read_text().partition("Linker script and memory map")[2]
    sections = re.findall(r"^ (\.\S+)\s+0x0*[38][0-9a-f]{6}\s+(0x\w+) (\S+)$", placed, re.MULTILINE)
    return sum(
        int(size, 16)
        for section, size, file in sections
        if re.search(rf"gba_{rom}\.dir|start\.s", file) and not re.search(r"^\.bss|_ZZ?NK?7fixstep(?!3gba)", section)
    )


def memory(name: str, rom: str, read: dict[str, int]) -> list[Figure]:
    fast = read["bytes iwram_code"] + read["bytes iwram_variables"]
    stack = f"The stack, which holds the World, reaches {read['bytes stack']} more."
    engine = read["bytes rom"] - program_bytes(rom)
    return [
        Figure(f"{name}: IWRAM", fast, "bytes", 20 * 1024, stack),
        Figure(f"{name}: EWRAM", read["bytes ewram"], "bytes", 64 * 1024),
        Figure(f"{name}: ROM", engine, "bytes", 96 * 1024, f"The whole ROM is {read['bytes rom']}."),
    ]


def figures(read: dict[str, dict[str, int]]) -> list[Figure]:
    arithmetic, demo = read["arithmetic"], read["demo"]

    def operation(name: str, budget: int = 0, note: str = "") -> Figure:
        return Figure(name.replace("_", " "), arithmetic[f"mean {name}"], "cycles", budget, note)

    def scene(name: str, rom: str) -> list[Figure]:
        ticks = read[rom]
        worst = f"The worst takes {ticks['worst tick']}."
        return [Figure(f"{name}: tick", ticks["mean tick"], "cycles", FRAME // 2, worst), *memory(name, rom, ticks)]

    return [
        operation("multiply", 25, f"With no rounding or saturation: {arithmetic['mean bare_multiply']}."),
        operation("divide", 230),
        operation("whole_divide", 0, f"The BIOS takes {arithmetic['mean bios_divide']}."),
        *map(operation, ("sqrt", "sin", "atan2", "normalize")),
        *scene("48 bodies arrive", "arrivals"),
        *scene("16 agents avoid", "avoiders"),
        Figure("demo: worst frame", demo["worst frame"], "cycles", FRAME, f"The mean is {demo['mean frame']}."),
        *memory("demo", "demo", demo),
    ]


def main() -> str | None:
    names = ("arrivals", "avoiders", "demo", "arithmetic", "orbit")
    with ThreadPoolExecutor() as pool:
        logs = dict(zip(names, pool.map(emulate, names)))
    problems = [problem for name in names for problem in problems_of(name, logs[name])]
    demo = readings(logs["demo"])
    if demo["count missed"] > 0:
        problems.append(f"The demo missed {demo['count missed']} frames.")
    if demo["count hits"] == 0:
        problems.append("No shot of the demo's tour hit a guard.")

    rows = figures({name: readings(log) for name, log in logs.items() if name != "orbit"})
    for name, value, unit, budget, note in rows:
        verdict = f"target {budget}: {'met' if value <= budget else 'SHORT'}" if budget else ""
        print(f"{name:32}{value:7} {unit:8}{verdict:22}{note}".rstrip())
    (ROMS / "figures.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    print(f"Play {ROMS}/demo.gba in any emulator. Pictures of its tour are beside it.")
    return "\n".join(problems) or None


if __name__ == "__main__":
    sys.exit(main())
