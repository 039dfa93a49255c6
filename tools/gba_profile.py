#!/usr/bin/env python3
"""Names the functions behind a profile from `fixstep_mgba --profile`, the costliest first."""

import argparse
import bisect
import subprocess
from collections import Counter
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the ELF file that the ROM was made from")
    parser.add_argument("profile", type=Path)
    parser.add_argument("--per", type=int, default=1, help="divide by this, such as the number of ticks")
    options = parser.parse_args()

    listing = subprocess.check_output(["arm-none-eabi-nm", "-nCS", "--defined-only", options.program], text=True)
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    symbols = [(int(row[0], 16) & ~1, int(row[1], 16), row[3]) for row in rows if len(row) == 4 and len(row[1]) > 1]
    cycles: Counter[int] = Counter()
    calls: Counter[int] = Counter()
    for line in options.profile.read_text().splitlines():
        address, spent, runs = map(int, line.split())
        index = bisect.bisect(symbols, address, key=lambda symbol: symbol[0]) - 1
        cycles[index] += spent
        calls[index] += runs if address == symbols[index][0] else 0

    print(f"{'cycles':>8} {'calls':>7} {'bytes':>6}\n{cycles.total() // options.per:8} {'':20} in all")
    for index, spent in cycles.most_common():
        address, size, name = symbols[index]
        place = "IWRAM" if address >> 24 == 3 else "ROM"
        print(f"{spent // options.per:8} {calls[index] / options.per:7.1f} {size:6} {place:5} {name}")


if __name__ == "__main__":
    main()
