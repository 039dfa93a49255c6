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

    def test_platforms(self) -> None:
        self.assertTrue(passes("compare_platforms.py", "a=echo ring AVX2 12", "b=echo ring WASM 12"))
        for other in ("echo ring WASM 13", "echo plaza WASM 12", "true", "false"):
            self.assertFalse(passes("compare_platforms.py", "a=echo ring AVX2 12", f"b={other}"))


if __name__ == "__main__":
    unittest.main()
