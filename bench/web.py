"""Times the browser's page and native zdbsp on Freedoom 2's nodes, taking turns, and prints a table.

zdbsp's time is its whole process's. The page has been loaded and given the file; its time is from the press on Nodes
until the download is ready. Its first build, before the browser has optimised the code, is given apart.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from cases import CASES, Case
from run import seconds

WEB = Path(__file__).resolve().parents[1] / "apps" / "web"


def options_of(case: Case) -> str:
    words = case.cleave.split()
    return json.dumps({flag[2:]: value for flag, value in zip(words, words[1:]) if flag.startswith("--")})


def measure(case: Case, iwads: Path, runs: int, folder: Path) -> str:
    source = folder / "input.wad"
    source.write_bytes(case.prepare((iwads / case.iwad).read_bytes()))
    peer = ["zdbsp", *(word.format(input=source, output=folder / "zdbsp") for word in case.zdbsp.split())]
    ours: list[float] = []
    theirs: list[float] = []
    with subprocess.Popen(["npx", "tsx", "tools/time-nodes.ts", str(source), options_of(case)], cwd=WEB, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as page:
        assert page.stdin and page.stdout
        for _ in range(runs + 1):
            print(file=page.stdin, flush=True)
            ours.append(float(page.stdout.readline()))
            theirs.append(1000 * seconds(peer))
    first = ours.pop(0)
    times = " | ".join(f"{min(own):.0f} ({statistics.median(own):.0f})" for own in (ours, theirs))
    return f"| {case.title} | {min(theirs) / min(ours):.1f} | {times} | {first:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iwads", type=Path, default=Path("/usr/share/games/doom"))
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    print("| case | ratio | page ms | zdbsp ms | the page's first, ms |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            if case.name in ("vanilla", "gl", "default"):
                print(measure(case, arguments.iwads, arguments.runs, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
