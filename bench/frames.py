"""Compares the CPU time of a 1920x1080 frame in cleave and in dsda-doom's software renderer, and prints a table.

Each turns round at a map's start, with no monsters, on one thread. dsda-doom's time is that of a demo less that of a
shorter one, which leaves out loading. Its pistol is blank, and SDL is kept from converting and showing its frames.
"""

import argparse
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import pwad
from run import machine

SIZE = "1920x1080"
TURN = 256  # frames: the least that a demo can turn in a tic is this part of a circle
WIDE_FIELD = "106.26"  # dsda-doom's at 16:9
SETTINGS = 'videomode "Software"\nscreenblocks 11\nuncapped_framerate 0\nrender_vsync 0\nrender_wipescreen 0\n'
UNSHOWN = ("LowerBlit", "UpdateTexture", "RenderClear", "RenderCopy", "RenderPresent")
BLANK = struct.pack("<4hi", 1, 1, 0, 0, 12) + b"\xff"


def write_blank_pistol(folder: Path) -> None:
    (folder / "blank.wad").write_bytes(pwad([(b"S_START", b""), (b"PISGA0", BLANK), (b"S_END", b"")]))


def prepare(folder: Path) -> None:
    stubs = "".join(f"int SDL_{name}(void) {{ return 0; }}\n" for name in UNSHOWN)
    subprocess.run(["cc", "-shared", "-x", "c", "-o", folder / "unshown.so", "-"], input=stubs, text=True, check=True)
    write_blank_pistol(folder)


def play_turn(iwad: Path, slot: int, tics: int, size: str, folder: Path, video: dict[str, str]) -> bytes:
    """Runs dsda-doom with the folder's engine.cfg and `video` in its environment, and returns what it prints."""
    header = bytes([109, 2, 1, slot, 0, 0, 0, 1, 0, 1, 0, 0, 0])
    (folder / "turn.lmp").write_bytes(header + bytes([0, 0, 1, 0]) * tics + b"\x80")
    environment = video | {"PATH": os.environ["PATH"] + ":/usr/games", "HOME": str(folder), "SDL_AUDIODRIVER": "dummy"}
    flags = f"-file blank.wad -config engine.cfg -timedemo turn.lmp -nosound -verbose -window -geom {size}".split()
    # Its exit status is not 0 even on success.
    done = subprocess.run(["dsda-doom", "-iwad", iwad, *flags], cwd=folder, env=environment, capture_output=True,
                          stdin=subprocess.DEVNULL, timeout=300, check=False)
    if f"Timed {tics} gametics".encode() not in done.stdout + done.stderr:
        sys.exit(f"dsda-doom did not play the demo: {done.stderr[-400:].decode(errors='replace')}")
    return done.stdout + done.stderr


def engine_seconds(iwad: Path, slot: int, tics: int, folder: Path) -> float:
    (folder / "engine.cfg").write_text(SETTINGS)
    video = {"LD_PRELOAD": str(folder / "unshown.so"), "SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    play_turn(iwad, slot, tics, SIZE, folder, video)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cleave_milliseconds(cleave: str, iwad: Path, slot: int, folder: Path) -> float:
    flags = f"--map MAP{slot:02} --size {SIZE} --fov {WIDE_FIELD} --stretch --things no-monsters --time {TURN}"
    done = subprocess.run([cleave, "render", iwad, *flags.split(), "--threads", "1", "--json", "--quiet",
                           "-o", folder / "frame.png"], stdout=subprocess.PIPE, check=True)
    return float(json.loads(done.stdout)["frame_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", type=int, default=[1, 7, 12, 15, 28], metavar="N", help="of Freedoom 2")
    parser.add_argument("--runs", type=int, default=3, help="of which the best counts (default: %(default)s)")
    parser.add_argument("--cleave", default="build/release/cleave", help="the program (default: %(default)s)")
    parser.add_argument("--iwads", type=Path, default="/usr/share/games/doom", help="(default: %(default)s)")
    arguments = parser.parse_args()
    iwad = arguments.iwads.resolve() / "freedoom2.wad"
    print(f"{machine()}. CPU time for a {SIZE} frame, the best of {arguments.runs} runs.\n")
    print("| map | ratio | cleave ms | dsda-doom ms |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder)
        for slot in arguments.maps:
            runs = [(cleave_milliseconds(arguments.cleave, iwad, slot, folder),
                     engine_seconds(iwad, slot, 8, folder), engine_seconds(iwad, slot, 8 + TURN, folder))
                    for _ in range(max(arguments.runs, 1))]
            ours, short, long = (min(run[column] for run in runs) for column in range(3))
            theirs = 1000 * (long - short) / TURN
            print(f"| MAP{slot:02} | {theirs / ours:.1f} | {ours:.2f} | {theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
