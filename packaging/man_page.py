"""A Help as a man page."""

import re

from help_text import Entry, Help


def escaped(text: str) -> str:
    for plain, coded in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("|", r"|\:")):
        text = text.replace(plain, coded)
    text = re.sub(r"[^\x00-\x7f]", lambda letter: rf"\[u{ord(letter[0]):04X}]", text)
    return rf"\&{text}" if text.startswith(".") else text


def page_name(page: Help) -> str:
    return "-".join(page.call)


def entry_lines(entry: Entry) -> list[str]:
    names = ", ".join(rf"\fB{escaped(name)}\fR" for name in entry.names)
    value = rf" \fI{escaped(entry.value)}\fR" if entry.value and entry.is_flag else ""
    remark = " (required)" if entry.required and entry.is_flag else ""
    return [".TP", names + value + (" ..." if entry.repeats else "") + remark, escaped(entry.help)]


def man_page(page: Help, version: str, date: str, related: list[str]) -> str:
    name = page_name(page)
    lines = [f'.TH {escaped(name.upper())} 1 {date} "cleave {version}" "User Commands"', ".nh", ".ad l",
             ".SH NAME", rf"{escaped(name)} \- {escaped(page.summary[0].lower() + page.summary[1:])}",
             ".SH SYNOPSIS", escaped(page.usage), ".SH DESCRIPTION", escaped(page.summary + ".")]
    for paragraph in page.prose:
        lines += [".PP", escaped(paragraph)]
    for section in page.sections:
        lines.append(f'.SH "{escaped(section.heading.upper().replace("POSITIONALS", "ARGUMENTS"))}"')
        for entry in section.entries:
            lines += entry_lines(entry)
        if section.examples:
            lines += [".EX", *map(escaped, section.examples), ".EE"]
    others = ", ".join(rf"\fB{escaped(other)}\fR(1)" for other in related if other != name)
    lines += ['.SH "SEE ALSO"', others, ".PP", r"The manual begins at \fIshare/doc/cleave/README.md\fR."]
    return "\n".join(lines) + "\n"
