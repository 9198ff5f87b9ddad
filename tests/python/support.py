"""What the tests of the installed package share. They need Freedoom 2, in DOOMWADDIR or where Debian has it."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import cleave

FREEDOOM = Path(os.environ.get("DOOMWADDIR", "/usr/share/games/doom"), "freedoom2.wad").resolve()
TILES = Path(__file__).resolve().parents[1] / "wolf3d" / "samples" / "noah"


def two_rooms(**changes):
    """A room, and to its east a raised alcove."""
    walls = [(4, 5, 0), (5, 0, 0), (0, 1, 0), (1, 2, 0), (2, 3, 0), (3, 6, 1), (6, 7, 1), (7, 4, 1)]
    arrays = dict(
        vertices=[(0, 0), (0, 256), (256, 256), (256, 192), (256, 64), (256, 0), (384, 192), (384, 64)],
        lines=[cleave.Line(3, 4, front=2, back=3, flags=4), *(cleave.Line(*wall, flags=1) for wall in walls)],
        sides=[cleave.Side(0, middle="STARTAN3"), cleave.Side(1, middle="brick1"), cleave.Side(0, lower="STEP1"), 1],
        sectors=[cleave.Sector(0, 128, "FLAT1", "FLAT1"), (24, 128, "FLAT5", "FLAT1")],
        things=[{"x": 64, "y": 128, "type": 1}],
    )
    return cleave.Map(**{**arrays, **changes})


def command_line(*words, status=(0,)):
    done = subprocess.run([sys.executable, "-m", "cleave", *map(str, words)], capture_output=True, encoding="utf-8")
    assert done.returncode in status, done.stderr
    return done.stdout


def files_in(folder):
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class InNewFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="замок 城 ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
