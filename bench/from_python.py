"""Compares building nodes from Python with the command line, taking turns, and prints a table.

Run it with the Python that has the package. The command line's time is its whole process's; Python's is the call's.
"""

import argparse
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cleave


def ways(wad: str, output: Path) -> dict[str, Callable[[], object]]:
    program = Path(sysconfig.get_path("scripts"), "cleave")
    return {
        "`cleave nodes`": lambda: subprocess.run([program, "nodes", wad, "-q", "-o", output], check=True),
        "`commands.nodes`, to the same file": lambda: cleave.commands.nodes(wad, output=output),
        "`build_wad`, as bytes": lambda: cleave.build_wad(cleave.open(wad)),
        "`build_nodes` on each map in turn, as arrays": lambda: [cleave.build_nodes(one) for one in cleave.open(wad)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wad", default="/usr/share/games/doom/freedoom2.wad")
    parser.add_argument("--runs", type=int, default=30)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs = ways(arguments.wad, Path(folder, "built.wad"))
        times: dict[str, list[float]] = {name: [] for name in jobs}
        for _ in range(arguments.runs):
            for name, job in jobs.items():
                start = time.perf_counter()
                job()
                times[name].append(1000 * (time.perf_counter() - start))
    peer = min(next(iter(times.values())))
    print("| way | ratio | ms |\n|---|--:|--:|")
    for name, own in times.items():
        print(f"| {name} | {min(own) / peer:.2f} | {min(own):.0f} ({statistics.median(own):.0f}) |")


if __name__ == "__main__":
    main()
