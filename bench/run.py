"""Times whole runs of cleave and zdbsp, taking turns on the same input, and prints a Markdown table.

The ratio is zdbsp's best wall time over cleave's. Peak memory is the resident size in one more run, under GNU time.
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

from cases import CASES, Case

COLUMNS = ("case", "ratio", "cleave ms", "zdbsp ms", "cleave MiB", "zdbsp MiB", "cleave segs", "zdbsp segs")


@dataclass(frozen=True)
class Settings:
    cleave: str
    iwads: Path
    runs: int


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


def measure(case: Case, settings: Settings, folder: Path) -> list[str]:
    source = folder / "input.wad"
    source.write_bytes(case.prepare((settings.iwads / case.iwad).read_bytes()))
    outputs = [folder / "cleave", folder / "zdbsp"]
    commands = [
        [program, *(word.format(input=source, output=output) for word in arguments.split())]
        for program, arguments, output in zip((settings.cleave, "zdbsp"), (case.cleave, case.zdbsp), outputs)
    ]
    peaks = [peak_mebibytes(command, folder) for command in commands]  # which also warms the caches
    ours, theirs = zip(*[[seconds(command) for command in commands] for _ in range(settings.runs)])
    return [
        case.title,
        f"{min(theirs) / min(ours):.1f}",
        *(f"{1000 * min(times):.0f} ({1000 * statistics.median(times):.0f})" for times in (ours, theirs)),
        *(f"{peak:.0f}" for peak in peaks),
        *(seg_count(settings.cleave, output.with_suffix(".wad")) for output in outputs),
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
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.cases if name not in known]:
        parser.error(f"there is no case {unknown[0]}; there are {', '.join(known)}")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return Settings(arguments.cleave, arguments.iwads, arguments.runs), [known[n] for n in arguments.cases or known]


def main() -> None:
    settings, cases = parse_arguments()
    print(f"{machine()}. Times are the best (and the median) of {settings.runs} runs.\n")
    print("|", " | ".join(COLUMNS), "|")
    print("|---|" + "--:|" * (len(COLUMNS) - 1))
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            try:
                print("|", " | ".join(measure(case, settings, Path(folder))), "|", flush=True)
            except (OSError, subprocess.CalledProcessError) as failure:
                sys.exit(f"{case.name}: {failure}")


if __name__ == "__main__":
    main()
