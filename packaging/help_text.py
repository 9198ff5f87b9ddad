"""Reads what a program says to --help, so that the man pages and completions follow the commands' own definitions."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

HELP_COLUMN = 30
PATH_WORDS = re.compile(r"FILE|WAD|DIR|FOLDER|OUT|PATH|\.")


@dataclass
class Entry:
    """A flag, an argument or a command."""

    names: list[str]
    value: str  # what the help calls its value; empty if it takes none
    help: str
    required: bool = False
    repeats: bool = False

    @property
    def is_flag(self) -> bool:
        return self.names[0].startswith("-")

    @property
    def words(self) -> list[str]:
        """The values that are to be typed as they stand."""
        return [word for word in self.value.split("|") if re.fullmatch(r"[a-z0-9][a-z0-9-]*", word)]

    @property
    def takes_path(self) -> bool:
        return bool(PATH_WORDS.search(self.value))


@dataclass
class Section:
    heading: str
    entries: list[Entry] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)


@dataclass
class Help:
    call: list[str]  # such as ["cleave", "nodes"]
    summary: str = ""
    usage: str = ""
    prose: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    commands: list["Help"] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections for entry in section.entries]

    @property
    def flags(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_flag]


def read_entry(line: str) -> Entry:
    form, _, text = line.strip().partition("  ")
    if not text:  # the form fills its column to the brim
        form, text = line[:HELP_COLUMN], line[HELP_COLUMN:]
    names, *rest = form.replace(", -", ",-").split()
    value = " ".join(word for word in rest if word not in ("REQUIRED", "..."))
    return Entry(names.split(","), value, " ".join(text.split()), required="REQUIRED" in rest, repeats="..." in rest)


def parse_help(call: list[str], text: str) -> Help:
    # A form that overflows its column has its help on the next line.
    summary, *lines = re.sub(f"\n {{{HELP_COLUMN}}}", "  ", text.strip()).splitlines()
    page = Help(call, summary.rstrip("."))
    section = Section("Options")
    page.sections.append(section)
    in_paragraph = False
    for line in lines:
        indent = len(line) - len(line.lstrip())
        is_prose = False
        if not line.strip():
            pass
        elif line.startswith("Usage: "):
            page.usage = line.removeprefix("Usage: ")
        elif indent == 0 and line.endswith(":"):
            section = Section(line[:-1])
            page.sections.append(section)
        elif indent == 0:
            is_prose = True
            page.prose.append(f"{page.prose.pop()} {line}" if in_paragraph else line)
        elif line.split()[0] == call[0]:
            section.examples.append(line.strip())
        else:
            section.entries.append(read_entry(line))
        in_paragraph = is_prose
    page.sections = [section for section in page.sections if section.entries or section.examples]
    if not page.usage or not page.flags or not all(entry.help for entry in page.entries):
        raise ValueError(f"cannot make out the help of {' '.join(call)}")
    return page


def ask(program: Path, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def read_help(program: Path, *command: str) -> Help:
    page = parse_help([program.name, *command], ask(program, *command, "--help"))
    if not command:
        page.commands = [read_help(program, entry.names[0]) for entry in page.entries if entry.names[0][0].islower()]
    return page
