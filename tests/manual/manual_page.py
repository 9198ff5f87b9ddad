"""Reads the commands, links and headings of a Markdown page."""

import re
from dataclasses import dataclass, field
from pathlib import Path

COMMAND = re.compile(r"(?:\$ )?((?:\w+=\S+ )*(?:build/release/)?cleave(?:-zdbsp)? .*)")
NOT_RUN = re.compile(r"<!-- not run: \S.* -->")
LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: (\S+)')
CODE_SPAN = re.compile(r"`([^`]+)`")


@dataclass(frozen=True)
class Quote:
    place: str  # "docs/mappers/nodes.md:4"
    text: str


@dataclass
class Page:
    blocks: list[list[Quote]] = field(default_factory=list)  # the commands of each fenced block
    mentions: list[Quote] = field(default_factory=list)  # parts of commands, inside sentences
    links: list[Quote] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)


def anchor_of(heading: str, taken: set[str]) -> str:
    """As GitHub spells it."""
    plain = re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")
    anchor, repeats = plain, 0
    while anchor in taken:
        repeats += 1
        anchor = f"{plain}-{repeats}"
    return anchor


def commands_in(lines: list[Quote]) -> list[Quote]:
    commands: list[Quote] = []
    for line in lines:
        if commands and commands[-1].text.endswith("\\"):
            commands[-1] = Quote(commands[-1].place, commands[-1].text[:-1] + line.text)
        elif match := COMMAND.fullmatch(line.text):
            commands.append(Quote(line.place, match[1].replace("build/release/", "")))
    return commands


def read_prose(line: Quote, page: Page) -> None:
    if heading := re.match(r"#+ (.*)", line.text):
        page.anchors.add(anchor_of(heading[1], page.anchors))
    page.mentions += [Quote(line.place, span) for span in CODE_SPAN.findall(line.text) if span.startswith("cleave ")]
    page.links += [Quote(line.place, "".join(groups)) for groups in LINK.findall(CODE_SPAN.sub("", line.text))]


def read_page(path: Path, name: str) -> Page:
    page = Page()
    block: list[Quote] | None = None
    last_prose = ""
    for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        line = Quote(f"{name}:{number}", text.strip())
        if line.text.startswith("```") and block is None:
            block = []
        elif block is None:
            read_prose(line, page)
            last_prose = line.text or last_prose
        elif line.text.startswith("```"):
            if not NOT_RUN.fullmatch(last_prose) and (commands := commands_in(block)):
                page.blocks.append(commands)
            block, last_prose = None, ""
        else:
            block.append(line)
    if block is not None:
        raise SystemExit(f"{name}: a fenced block is never closed")
    return page
