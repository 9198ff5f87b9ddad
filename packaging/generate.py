"""Writes the man pages and shell completions of the built programs, laid out as below share/."""

import argparse
import dataclasses
import shutil
from pathlib import Path

import completions
from help_text import Help, read_help
from man_page import man_page, page_name


def viewer_help(cleave: Help) -> Help:
    """cleave-view is `cleave view` as a program of its own, and they share a man page."""
    view = next(command for command in cleave.commands if command.call[-1] == "view")
    return dataclasses.replace(view, call=["cleave-view"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in ("cleave", "zdbsp", "output"):
        parser.add_argument(path, type=Path)
    parser.add_argument("--version", required=True)
    parser.add_argument("--date", required=True)
    options = parser.parse_args()

    cleave, zdbsp = read_help(options.cleave), read_help(options.zdbsp)
    pages = [cleave, *cleave.commands, zdbsp]
    files = {}
    for page in pages:
        related = [page_name(other) for other in pages] if page is cleave else ["cleave"]
        files[f"man/man1/{page_name(page)}.1"] = man_page(page, options.version, options.date, related)
    for program in (cleave, zdbsp, viewer_help(cleave)):
        name = program.call[0]
        files[f"bash-completion/completions/{name}"] = completions.bash(program)
        files[f"zsh/site-functions/_{name}"] = completions.zsh(program)
        files[f"fish/vendor_completions.d/{name}.fish"] = completions.fish(program)

    shutil.rmtree(options.output, ignore_errors=True)
    for name, text in files.items():
        (options.output / name).parent.mkdir(parents=True, exist_ok=True)
        (options.output / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
