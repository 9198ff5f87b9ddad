"""Runs each command on a map and on one with ten times the lines, and prints how time and peak memory grow.

A cell is the larger map's processor time, then its time and its memory as multiples of the smaller map's.
"""

import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from inputs import pwad, tiled_map12
from shapes import SHAPES, small_maps

COMMANDS = {
    "nodes": "nodes {input} -o {output}.wad",
    "check": "check {input} --iwad {iwad}",
    "mesh": "mesh {input} --iwad {iwad} -o {output}.glb",
    "stl": "mesh {input} -o {output}.stl",
    "laser": "laser {input} -o {output}",
    "map": "map {input} -o {output}.svg",
}
MORE_COMMANDS = {
    "gl": "nodes {input} --format xgl3 -o {output}.wad",
    "small": "nodes {input} --effort small -o {output}.wad",
    "sight": "nodes {input} --reject sight -o {output}.wad",
    "report": "check {input} --iwad {iwad} --report {output}.html",
    "movers": "mesh {input} --iwad {iwad} --movers -o {output}.glb",
    "3mf": "mesh {input} -o {output}.3mf",
    "render": "render {input} --iwad {iwad} -o {output}.png",
    "png": "map {input} -o {output}.png",
    **{show: f"map {{input}} --iwad {{iwad}} --show {show} -o {{output}}.svg"
       for show in ("sectors", "heights", "floors", "subsectors", "bsp", "blockmap", "visplanes")},
}
TIMED_OUT = 124
# Many maps with one MAPINFO, for `check` alone: the number of maps, and whether each has a WAD to itself.
PROJECTS = {"one-wad": (2000, False), "many-wads": (1000, True)}


@dataclass(frozen=True)
class Cost:
    seconds: float
    kibibytes: int


class Failure(Exception):
    pass


def run_once(command: list[str], folder: Path, limit: float) -> Cost:
    # A child of this process would count Python's own memory, which it inherits, in its peak.
    report = folder / "peak"
    child = subprocess.Popen(["timeout", str(limit), "time", "--quiet", "--format=%M", f"--output={report}", *command],
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode == TIMED_OUT:
        raise Failure(f"over {limit:g} s")
    if child.returncode not in (0, int("check" in command)):  # `cleave check` ends with 1 when it finds errors
        raise Failure(f"status {child.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, int(report.read_text()))


def best_cost(command: list[str], folder: Path, args: argparse.Namespace) -> Cost:
    costs: list[Cost] = []
    enough = time.monotonic() + 1
    while len(costs) < args.runs and time.monotonic() < enough:
        costs.append(run_once(command, folder, args.limit))
    return Cost(min(cost.seconds for cost in costs), min(cost.kibibytes for cost in costs))


def growth(arguments: str, inputs: list[list[str]], folder: Path, args: argparse.Namespace) -> str:
    def cost(source: list[str]) -> Cost:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            words = [word.format(output=f"{scratch}/out", iwad=args.iwad)
                     for each in arguments.split() for word in (source if each == "{input}" else [each])]
            return best_cost([args.cleave, *words], folder, args)

    try:
        small, large = map(cost, inputs)
    except Failure as failure:
        return str(failure)
    return f"{large.seconds:.2f} s, {large.seconds / small.seconds:.1f}, {large.kibibytes / small.kibibytes:.1f}"


def write_project(folder: Path, count: int, are_apart: bool) -> list[str]:
    maps, info = small_maps(count)
    shared = folder / "all.wad"
    if not are_apart:
        shared.write_bytes(pwad([info, *(lump for lumps in maps for lump in lumps)]))
        return [str(shared)]
    shared.write_bytes(pwad([info]))
    paths = [folder / f"{index}.wad" for index in range(count)]
    for path, lumps in zip(paths, maps):
        path.write_bytes(pwad(lumps))
    return [*map(str, paths), "--file", str(shared)]


def write_input(name: str, tenths: int, folder: Path, args: argparse.Namespace) -> list[str]:
    """Writes so many tenths of its full size into a new folder, and returns the words that name it."""
    folder.mkdir()
    if name in PROJECTS:
        count, are_apart = PROJECTS[name]
        return write_project(folder, count * tenths // 10, are_apart)
    path = folder / "map.wad"
    if name in SHAPES:
        draw, lines = SHAPES[name]
        drawing = draw(lines * tenths // 10)
        path.write_bytes(drawing.udmf() if args.udmf else drawing.doom())
    else:
        path.write_bytes(tiled_map12(args.iwad.read_bytes(), tenths, 17 if name == "turned" else 0))
    return [str(path)]


def main() -> None:
    commands = COMMANDS | MORE_COMMANDS
    names = ["tiled", "turned", *SHAPES, *PROJECTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", nargs="+", choices=names, default=names, help="default: all")
    parser.add_argument("--commands", nargs="+", choices=commands, default=list(COMMANDS))
    parser.add_argument("--udmf", action="store_true", help="write the shapes as UDMF and not in the Doom format")
    parser.add_argument("--runs", type=int, default=5, help="take the best of up to this many, within a second")
    parser.add_argument("--limit", type=float, default=20, help="seconds after which a run is stopped")
    parser.add_argument("--cleave", default="build/release/cleave")
    parser.add_argument("--iwad", type=Path, default=Path("/usr/share/games/doom/freedoom2.wad"))
    args = parser.parse_args()

    print("| map |", " | ".join(args.commands), "|\n|---|" + "---|" * len(args.commands))
    for name in args.maps:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            inputs = [write_input(name, tenths, folder / str(tenths), args) for tenths in (1, 10)]
            cells = ["-" if name in PROJECTS and command != "check" else growth(commands[command], inputs, folder, args)
                     for command in args.commands]
            print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
