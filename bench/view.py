"""Compares the time of a frame in cleave view and in dsda-doom's OpenGL renderer, and prints a table.

Each turns round at a map's start in a window of one size on the same display, with no monsters, pistol or status bar,
and shows every frame. dsda-doom's time is that of a demo less that of a shorter one, which leaves out loading.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from frames import SETTINGS, TURN, WIDE_FIELD, play_turn, write_blank_pistol
from run import machine


def engine_seconds(iwad: Path, slot: int, tics: int, size: str, folder: Path) -> float:
    (folder / "engine.cfg").write_text(SETTINGS.replace("Software", "OpenGL"))
    start = time.perf_counter()
    said = play_turn(iwad, slot, tics, size, folder, dict(os.environ))
    seconds = time.perf_counter() - start
    if b"GL_RENDERER" not in said:
        raise SystemExit("dsda-doom did not use OpenGL")
    return seconds


def cleave_frame(cleave: str, iwad: Path, slot: int, size: str) -> tuple[float, str]:
    flags = f"--map MAP{slot:02} --size {size} --fov {WIDE_FIELD} --stretch --things no-monsters --time {TURN}"
    done = subprocess.run([cleave, "view", iwad, *flags.split(), "--json", "--quiet"], stdout=subprocess.PIPE,
                          check=True)
    timed = json.loads(done.stdout)
    return timed["frame_ms"], timed["driver"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", type=int, default=[1, 7, 12, 15, 28], metavar="N", help="of Freedoom 2")
    parser.add_argument("--runs", type=int, default=3, help="of which the best counts (default: %(default)s)")
    parser.add_argument("--height", type=int, default=720, help="of the 16:9 window (default: %(default)s)")
    parser.add_argument("--cleave", default="build/release/cleave", help="the program (default: %(default)s)")
    parser.add_argument("--iwads", type=Path, default="/usr/share/games/doom", help="(default: %(default)s)")
    arguments = parser.parse_args()
    iwad = arguments.iwads.resolve() / "freedoom2.wad"
    size = f"{arguments.height * 16 // 9}x{arguments.height}"
    driver = ""
    print("| map | ratio | cleave ms | dsda-doom ms |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_blank_pistol(folder)
        for slot in arguments.maps:
            runs = []
            for _ in range(max(arguments.runs, 1)):
                frame, driver = cleave_frame(arguments.cleave, iwad, slot, size)
                runs.append([frame, *(engine_seconds(iwad, slot, tics, size, folder) for tics in (8, 8 + TURN))])
            ours, short, long = (min(run[column] for run in runs) for column in range(3))
            theirs = 1000 * (long - short) / TURN
            print(f"| MAP{slot:02} | {theirs / ours:.1f} | {ours:.2f} | {theirs:.2f} |", flush=True)
    print(f"\n{machine()}, {driver}. Wall time for a {size} frame, the best of {arguments.runs} runs.")


if __name__ == "__main__":
    main()
