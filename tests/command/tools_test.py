"""The project's own checks must be able to fail."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"


def passes(tool: str, *arguments: str) -> bool:
    return subprocess.run([sys.executable, TOOLS / tool, *arguments], capture_output=True).returncode == 0


def may_include(file: str, header: str) -> bool:
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, file)
        path.parent.mkdir(parents=True)
        path.write_text(f"#include {header}\n")
        return passes("check_layers.py", root)


def pinned(hashes: str, resumed: str, scene: str = "ring") -> str:
    """A command that prints what a platform with these results would."""
    play = f"echo hashes {scene} scalar {hashes}; echo snapshot {scene} 00"
    return f"sh -c 'if [ $0 = resume ]; then echo hashes {scene} resumed {resumed}; else {play}; fi'"


def is_good_page(text: str) -> bool:
    with tempfile.TemporaryDirectory() as root:
        Path(root, "page.md").write_text(text)
        return passes("check_samples.py", str(Path(root, "page.md")))


class ToolsTest(unittest.TestCase):
    def test_layers(self) -> None:
        self.assertTrue(may_include("src/move/a.cpp", "<fixstep/math/fixed.hpp>"))
        self.assertTrue(may_include("src/formats/a.cpp", "<fixstep/world/body.hpp>"))
        self.assertFalse(may_include("src/formats/a.cpp", "<fixstep/world.hpp>"))
        self.assertFalse(may_include("src/steer/a.cpp", '"collide/sweep.hpp"'))
        self.assertFalse(may_include("src/steer/a.cpp", '"../collide/sweep.hpp"'))
        self.assertFalse(may_include("include/fixstep/math.hpp", "<fixstep/fixstep.hpp>"))
        self.assertFalse(may_include("src/world/a.cpp", "<thread>"))
        self.assertFalse(may_include("src/extra/a.cpp", "<array>"))

    def test_samples(self) -> None:
        self.assertTrue(is_good_page("```c\nint a = 1;\n```\n```c\nint f(void) { return 1; }\na = f();\n```\n"))
        self.assertFalse(is_good_page("```c\nfxs_leap_of_faith();\n```\n"))
        self.assertFalse(is_good_page("- Indented:\n  ```cpp\n  world.fly();\n  ```\n"))
        self.assertFalse(is_good_page("No samples."))

    def test_platforms(self) -> None:
        def agrees_with(command: str) -> bool:
            return passes("compare_platforms.py", f"first={pinned('1 2 3 4', '3 4')}", f"second={command}")

        self.assertTrue(agrees_with(pinned("1 2 3 4", "3 4")))
        self.assertTrue(agrees_with("echo hashes ring console 1 2 3 4"))
        self.assertFalse(agrees_with(pinned("1 9 3 4", "3 4")))
        self.assertFalse(agrees_with(pinned("1 2 3", "3 4")))
        self.assertFalse(agrees_with(pinned("1 2 3 4", "3 9")))
        self.assertFalse(agrees_with(pinned("1 2 3 4", "3 4", scene="plaza")))
        self.assertFalse(agrees_with("true"))
        self.assertFalse(agrees_with("false"))


if __name__ == "__main__":
    unittest.main()
