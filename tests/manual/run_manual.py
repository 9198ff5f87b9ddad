"""Runs the commands of the README, CONTRIBUTING.md and docs/, and follows their links.

The viewer needs a display, such as xvfb-run gives. CONTRIBUTING.md says how to write a page for this.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from example_files import make_example_files
from manual_page import Page, Quote, read_page

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 120
FLAG = re.compile(r"(?<![\w-])--?[a-z][\w-]*")


@cache
def page_at(path: Path) -> Page:
    return read_page(path, os.path.relpath(path, ROOT))


def link_faults(path: Path) -> list[str]:
    faults = []
    for link in page_at(path).links:
        if re.match(r"[a-z]+:", link.text):
            continue
        file, _, anchor = unquote(link.text).partition("#")
        target = (path.parent / file).resolve() if file else path
        if not target.exists():
            faults.append(f"{link.place}: there is no {file}")
        elif anchor and target.suffix == ".md" and anchor not in page_at(target).anchors:
            faults.append(f"{link.place}: {target.name} has no heading #{anchor}")
    return faults


@cache
def help_of(subcommand: str) -> str:
    return subprocess.run(["cleave", subcommand, "--help"], capture_output=True, text=True).stdout


def mention_faults(mention: Quote) -> list[str]:
    """A command inside a sentence is seldom whole, so it is held against the help instead of being run."""
    subcommand = mention.text.split()[1]
    if not subcommand.isalpha() or not subcommand.islower():
        return []
    if f"cleave {subcommand} " not in help_of(subcommand):
        return [f"{mention.place}: there is no cleave {subcommand}"]
    known = FLAG.findall(help_of(subcommand))
    return [f"{mention.place}: cleave {subcommand} has no {flag}" for flag in FLAG.findall(mention.text)
            if flag not in known]


def run_command(command: str, folder: Path) -> tuple[int, str]:
    """Gives the exit status and all that was printed. A window is closed as soon as it has something to show."""
    has_window = command.startswith("cleave view ") and not re.search("--screenshot|--time|--help", command)
    if has_window:
        command = "exec " + (command if "--json" in command else command.replace(" view ", " view --json ", 1))
    last_event = '"loaded"' if re.search("--map|--at", command) else '"opened"'
    with subprocess.Popen(["bash", "-o", "pipefail", "-c", command], cwd=folder, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                          start_new_session=True) as process:
        watchdog = threading.Timer(PATIENCE_SECONDS, os.killpg, (process.pid, signal.SIGKILL))
        watchdog.start()
        printed = ""
        for line in process.stdout or []:
            printed += line
            if has_window and last_event in line:
                process.terminate()  # which SDL takes as a request to quit
        status = process.wait()
        watchdog.cancel()
    return status, printed


def block_faults(block: list[Quote], examples: Path) -> list[str]:
    faults = []
    with tempfile.TemporaryDirectory(dir=examples.parent) as folder:
        # Links are as good as copies: cleave replaces a file, and never writes into one.
        shutil.copytree(examples, folder, copy_function=os.link, dirs_exist_ok=True)
        for command in block:
            stated = re.search(r"#.*\bexits (\d+)", command.text)
            expected = int(stated[1]) if stated else 0
            status, printed = run_command(command.text, Path(folder))
            if status != expected:
                ending = "".join(f"\n    {line}" for line in printed.splitlines()[-5:])
                faults.append(f"{command.place}: exit status {status}, not {expected}: {command.text}{ending}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds cleave, cleave-view and cleave-zdbsp")
    parser.add_argument("pages", type=Path, nargs="*", help="only these pages")
    parser.add_argument("--links-only", action="store_true", help="run none of the pages' commands")
    arguments = parser.parse_args()
    every_page = sorted(path for pattern in ("*.md", "docs/**/*.md", "fuzz/*.md") for path in ROOT.glob(pattern))
    paths = [path.resolve() for path in arguments.pages] or every_page
    blocks = [] if arguments.links_only else [block for path in paths for block in page_at(path).blocks]

    with tempfile.TemporaryDirectory() as scratch:
        # XDG_DATA_HOME keeps the viewer from the user's own settings.
        os.environ.update(PATH=f"{arguments.programs.resolve()}{os.pathsep}{os.environ['PATH']}",
                          XDG_DATA_HOME=scratch)
        for name in "DOOMWADDIR", "DOOMWADPATH":
            os.environ.pop(name, None)
        faults = [fault for path in paths for fault in link_faults(path)]
        faults += [fault for path in paths for mention in page_at(path).mentions for fault in mention_faults(mention)]
        examples = Path(scratch) / "examples"
        make_example_files(examples)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for found in pool.map(lambda block: block_faults(block, examples), blocks):
                faults += found

    links = sum(len(page_at(path).links) for path in paths)
    print(*faults, f"{len(paths)} pages, {sum(map(len, blocks))} commands, {links} links: {len(faults)} faults",
          sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
