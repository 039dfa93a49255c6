#!/usr/bin/env python3
"""Compiles every C and C++ sample in Markdown files, without running it.

A page's samples are read in order as one program, so a later one may use an earlier one's names. Functions, and what
precedes them in a sample, go at file scope; the rest is the body of a function. What a page only supposes, such as a
level or a pressed key, is declared in tests/samples/given.hpp and given.h.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FENCE = re.compile(r"^( *)```(c|cpp|c\+\+)[ \t]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include.*", re.MULTILINE)
# From the left margin: a type, a name, parameters, and a body that ends on that line or at the margin.
FUNCTION = re.compile(r"^(?!else|return)[\w:][\w:<>*&, ]*[ *&]\w+\([^;{}]*\) \{(.*\}$|(.*\n)+?\}$)", re.MULTILINE)


@dataclass(frozen=True)
class Sample:
    page: Path
    line: int
    is_c: bool
    text: str

    def located(self, start: int, end: int | None) -> str:
        """A part of it, which the compiler reports by the page's own lines."""
        line = self.line + self.text.count("\n", 0, start)
        return f"#line {line} {json.dumps(str(self.page))}\n{INCLUDE.sub('', self.text[start:end])}\n"

    def parts(self) -> tuple[str, str, str]:
        """Its includes, definitions and statements."""
        split = max((found.end() for found in FUNCTION.finditer(self.text)), default=0)
        includes = "".join(f"{found}\n" for found in INCLUDE.findall(self.text))
        return includes, self.located(0, split), self.located(split, None)


def samples_of(page: Path) -> Iterator[Sample]:
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        code = re.sub(f"^{found[1]}", "", found[3], flags=re.MULTILINE)
        yield Sample(page, text.count("\n", 0, found.start(3)) + 1, found[2] == "c", code)


def program(samples: list[Sample]) -> tuple[str, str]:
    """The includes and the code of one page. Each sample's block lies inside that of the one before."""
    includes, definitions, statements = zip(*map(Sample.parts, samples))
    body = "".join("{\n" + block for block in statements) + "}" * len(samples)
    return "".join(includes), "".join(definitions) + f"int samples(void) {{\n{body}\nreturn 0;\n}}\n"


def compiles(command: list[str], source: str) -> bool:
    folders = [f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests' / 'samples'}"]
    return subprocess.run([*command, *folders, "-fsyntax-only", "-"], input=source, encoding="utf-8").returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default README.md, CHANGELOG.md and docs/")
    parser.add_argument("--cc", default="cc")
    parser.add_argument("--cxx", default="c++")
    options = parser.parse_args()
    pages = options.pages or [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]

    passed, count = True, 0
    cpp_includes, cpp_code = '#include "given.hpp"\n', ""
    for page in pages:
        samples = list(samples_of(page))
        count += len(samples)
        if in_c := [sample for sample in samples if sample.is_c]:
            strict = ["-std=c99", "-pedantic-errors", "-Werror=implicit-function-declaration"]
            passed &= compiles([options.cc, "-xc", *strict], '#include "given.h"\n' + "".join(program(in_c)))
        if in_cpp := [sample for sample in samples if not sample.is_c]:
            # The headers take most of the time, so all pages share one unit.
            includes, code = program(in_cpp)
            cpp_includes += includes
            cpp_code += f"namespace given::{re.sub('[^a-z0-9]', '_', page.stem.lower())}_page {{\n{code}}}\n"
    if cpp_code:
        passed &= compiles([options.cxx, "-xc++", "-std=c++20"], cpp_includes + cpp_code)
    print(f"{count} samples {'compile' if passed else 'were tried, and some do not compile'}.")
    return 0 if passed and count > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
