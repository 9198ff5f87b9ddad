"""Times whole runs of cleave and its peers, taking turns on the same input, and prints a Markdown table.

A ratio is the peer's best wall time over cleave's. Peak memory is the resident size in one more run, under GNU time.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, Case, own_case
from chart import bar_chart

COLUMNS = ("case", "peer", "ratio", "cleave ms", "peer ms", "cleave MiB", "peer MiB", "cleave segs", "peer segs")


@dataclass(frozen=True)
class Settings:
    cleave: str
    iwads: Path
    runs: int
    chart: Path | None


@dataclass(frozen=True)
class Result:
    times: list[float]
    peak: float
    segs: str


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    elapsed = time.perf_counter() - start
    if done.returncode != 1 or "check" not in command:  # `cleave check` ends with 1 when it finds errors
        done.check_returncode()
    return elapsed


def peak_mebibytes(command: list[str], folder: Path) -> float:
    # A child of this process would count Python's own memory, which it inherits, in its peak.
    report = folder / "peak"
    seconds(["time", "--quiet", "--format=%M", f"--output={report}", *command])
    return int(report.read_text()) / 1024


def seg_count(cleave: str, wad: Path) -> str:
    if not wad.exists():
        return "-"
    listing = subprocess.run([cleave, "info", "--json", str(wad)], stdout=subprocess.PIPE, check=True).stdout
    trees = [tree for line in listing.splitlines() for tree in json.loads(line)["nodes"]]
    return "damaged" if any("damage" in tree for tree in trees) else f"{sum(tree['segs'] for tree in trees):,}"


def measure(case: Case, settings: Settings, folder: Path) -> dict[str, Result]:
    source = folder / "input.wad"
    source.write_bytes(case.prepare((settings.iwads / case.iwad).read_bytes()))
    programs = {"cleave": (settings.cleave, case.cleave), "zdbsp": ("zdbsp", case.zdbsp),
                "glBSP": ("glbsp", case.glbsp)}
    commands = {
        name: [program, *(word.format(input=source, output=folder / name) for word in arguments.split())]
        for name, (program, arguments) in programs.items() if arguments
    }
    peaks = [peak_mebibytes(command, folder) for command in commands.values()]  # which also warms the caches
    rounds = [[seconds(command) for command in commands.values()] for _ in range(settings.runs)]
    return {name: Result(list(times), peak, seg_count(settings.cleave, folder / f"{name}.wad"))
            for name, times, peak in zip(commands, zip(*rounds), peaks)}


def speedup(ours: Result, theirs: Result) -> float:
    return min(theirs.times) / min(ours.times)


def cells(ours: Result, theirs: Result) -> list[str]:
    both = (ours, theirs)
    return [
        f"{speedup(ours, theirs):.1f}",
        *(f"{1000 * min(each.times):.0f} ({1000 * statistics.median(each.times):.0f})" for each in both),
        *(f"{each.peak:.0f}" for each in both),
        *(each.segs for each in both),
    ]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return f"{models[0] if models else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def parse_arguments() -> tuple[Settings, list[Case]]:
    known = {case.name: case for case in CASES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each program (default: %(default)s)")
    parser.add_argument("--cleave", default="build/release/cleave", help="the program (default: %(default)s)")
    parser.add_argument("--iwads", type=Path, default="/usr/share/games/doom", help="(default: %(default)s)")
    parser.add_argument("--wad", type=Path, action="append", default=[], help="time GL nodes for this file too")
    parser.add_argument("--chart", type=Path, metavar="SVG", help="draw the ratios in this file")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.cases if name not in known]:
        parser.error(f"there is no case {unknown[0]}; there are {', '.join(known)}")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    cases = [known[name] for name in arguments.cases] + [own_case(wad) for wad in arguments.wad]
    return Settings(arguments.cleave, arguments.iwads, arguments.runs, arguments.chart), cases or CASES


def main() -> None:
    settings, cases = parse_arguments()
    print(f"{machine()}. Times are the best (and the median) of {settings.runs} runs.\n")
    print("|", " | ".join(COLUMNS), "|")
    print("|---|---|" + "--:|" * (len(COLUMNS) - 2))
    ratios = {}
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            try:
                peers = measure(case, settings, Path(folder))
            except (OSError, subprocess.CalledProcessError) as failure:
                sys.exit(f"{case.name}: {failure}")
        ours = peers.pop("cleave")
        for name, theirs in peers.items():
            print("|", " | ".join([case.title, name, *cells(ours, theirs)]), "|", flush=True)
        ratios[case.title] = {name: speedup(ours, theirs) for name, theirs in peers.items()}
    if settings.chart:
        settings.chart.write_text(bar_chart(ratios, machine()), encoding="utf-8")


if __name__ == "__main__":
    main()
