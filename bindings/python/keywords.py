"""Writes the package's functions and commands, with their keywords, types and help, from the library's own schema.

usage: keywords.py LIBRARY [--check]
"""

from __future__ import annotations

import ctypes
import json
import keyword
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

# Each function's type, and how that is read from its result. The rest are properties of File and Map.
RETURNS = {
    "describe": ("MapSummary", "value_of(MapSummary, {})"),
    "build_nodes": ("Nodes", "nodes_of({})"),
    "explain_split": ("Split", "value_of(Split, {})"),
    "build_lumps": ("BuiltLumps", "value_with_lumps(BuiltLumps, {})"),
    "build_wad": ("BuiltWad", "wad_of({})"),
    "check": ("list[Finding]", "findings_of({})"),
    "check_file": ("list[Finding]", "findings_of({})"),
    "repair": ("RepairedMap", "value_with_lumps(RepairedMap, {})"),
    "find_route": ("Route", "value_of(Route, {})"),
    "build_mesh": ("Mesh", "mesh_of({})"),
    "build_glb": ("bytes", "file_of({})"),
    "export_model": ("dict[str, bytes]", "files_of({})"),
    "build_solid": ("Solid", "solid_of({})"),
    "export_solid": ("bytes", "file_of({})"),
    "render": ("Image", "image_of({})"),
    "plot": ("Plot", "plot_of({})"),
    "cut": ("dict[str, bytes]", "files_of({})"),
    "convert": ("ConvertedMap", "value_with_lumps(ConvertedMap, {})"),
    "trace": ("dict[str, bytes]", "files_of({})"),
}
PROPERTIES = {"map_data", "warnings", "missing_art"}
SUBJECTS = {"map": ("map", "Map"), "file": ("file", "File"), "map or file": ("source", "Union[Map, File]")}
# What a text option takes besides text, by its placeholder.
PARTS = {
    "WxH": "tuple[float, float]",
    "X,Y,DEGREES": "tuple[float, float, float]",
    "X0,Y0,X1,Y1": "tuple[float, float, float, float]",
    "A,B,C": "Iterable[float]",
    "E,P,C": "tuple[str, str, str]",
    "SECTORS": "Iterable[Union[int, OpenSector]]",
}

NOTICE = "# Written by keywords.py from the library's options. Do not edit it: run ./dev keywords.\n"
FUNCTIONS_HEAD = '''"""The functions on one map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Optional, Union

from ._calls import Progress, file_of, files_of
from ._dispatch import call, findings_of, value_of, value_with_lumps, wad_of
from ._file import File
from ._map import Map
from ._meshes import Mesh, Solid, mesh_of, solid_of
from ._nodes import Nodes, Split, nodes_of
from ._options import Bytes, Source, StrPath
from ._pictures import Image, Plot, image_of, plot_of
from ._values import BuiltLumps, BuiltWad, ConvertedMap, Finding, MapSummary, OpenSector, RepairedMap, Route
'''
COMMANDS_HEAD = '''"""The command line's commands. Each writes the same files, prints nothing, and returns a Report.

An input is a path, bytes or a File. An option that is None has its value from the project's cleave.toml, or else its
default. A command goes on past an input or a map that fails, and then raises CommandError.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Optional, Union

from . import _dispatch
from ._calls import Progress
from ._dispatch import Input
from ._options import Bytes, Source, StrPath
from ._values import OpenSector, Report
'''


@dataclass(frozen=True)
class Parameter:
    name: str
    hint: str = ""
    default: str = ""
    help: str = ""


KEYWORDS_FOLLOW = Parameter("*")
ART = Parameter("art", "Optional[File]", "None", "Take the textures and definitions from this file and its IWAD")
IN_MEMORY = Parameter("in_memory", "Optional[Mapping[Any, Bytes]]", "None",
                      "Files by path, such as those of a tile set. Every path is looked for among these first")
THREADS = Parameter("threads", "int", "0", "How many to use; 0 is one for each core")
PROGRESS = Parameter("progress", "Optional[Progress]", "None",
                     "Called with the fraction that is done. If it raises, the work stops")


def keyword_of(flag: str) -> str:
    name = flag.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def literal(word: str) -> str:
    return word if word.isdigit() else f'"{word}"'


def hint_of(option: Schema) -> str:
    if option["type"] == "choice":
        choices = f"Literal[{', '.join(map(literal, option['choices']))}]"
        if "1" in option["choices"]:
            return f"Union[int, {choices}]"
        return f"Union[bool, {choices}]" if "on" in option["choices"] else choices
    if option["type"] == "list":
        item = "Source" if option["is_input"] else "str, int" if option["name"] == "map" else "str"
        return f"Union[{item}, Iterable[{f'Union[{item}]' if ',' in item else item}]]"
    if option["type"] != "text":
        return {"flag": "bool", "integer": "int", "number": "float"}[option["type"]]
    if option["placeholder"] in PARTS:
        return f"Union[str, {PARTS[option['placeholder']]}]"
    if option["is_input"]:
        return "Source"
    if option["name"] == "map":
        return "Union[str, int]"
    return "StrPath" if re.match("FILE|DIR|OUT", option["placeholder"]) else "str"


def default_of(option: Schema) -> str:
    """Empty if no value stands for it."""
    initial: str = option["default"]
    if option["type"] == "flag":
        return "False"
    return initial and (initial if option["type"] in ("integer", "number") else literal(initial))


def help_of(option: Schema, has_default: bool) -> str:
    text: str = re.sub(r"; (write --\S+ if .*|may be repeated)", "", option["help"])
    text = re.sub(r"--([a-z-]+)", lambda flag: f"`{keyword_of(flag[1])}`", text).replace("INPUT", "the input")
    if "range" in option:
        text += f"; from {option['range'][0]:.10g} to {option['range'][1]:.10g}"
    if option["placeholder"] == "MM":
        text += " mm"
    if option["default"] and not has_default and "(default" not in text:
        text += f" (default: {option['default']})"
    return f"{option['group'].rstrip(':')}: {text}" if option["group"] else text


def parameter_of(option: Schema, may_be_in_settings: bool = False) -> Parameter:
    """A value that a settings file may give has no default here, which would hide it."""
    name, hint = keyword_of(option["name"]), hint_of(option)
    if option["is_required"]:
        return Parameter(name, hint, help=help_of(option, True))
    if default_of(option) and not may_be_in_settings:
        return Parameter(name, hint, default_of(option), help_of(option, True))
    return Parameter(name, f"Optional[{hint}]", "None", help_of(option, False))


def wrapped(text: str, indent: int, more: int = 4) -> list[str]:
    return textwrap.wrap(text, 120, initial_indent=" " * indent, subsequent_indent=" " * (indent + more),
                         break_on_hyphens=False, break_long_words=False)


def declaration(one: Parameter) -> list[str]:
    line = f"    {one.name}{one.hint and ': '}{one.hint}{one.default and ' = '}{one.default},"
    if len(line) <= 120:
        return [line]
    start, end = line.rindex("[") + 1, line.index("]")
    return [line[:start], *wrapped(line[start:end], 8, 0), f"    {line[end:]}"]


def definition(name: str, parameters: list[Parameter], returns: str, summary: str, body: str) -> str:
    lines = ["", "", f"def {name}(", *(line for one in parameters for line in declaration(one))]
    lines += [f") -> {returns}:", f'    """{summary}.', "", "    Args:"]
    for one in parameters:
        lines += wrapped(f"{one.name}: {one.help}.", 8) if one.help else []
    return "\n".join([*lines, '    """', f"    return {body}", ""])


def open_text(options: list[Schema]) -> str:
    source = Parameter("source", "Source", help="A path, or the bytes of a WAD or a PK3")
    parameters = [source, KEYWORDS_FOLLOW, *map(parameter_of, options), IN_MEMORY, THREADS, PROGRESS]
    summary = "Open a WAD, a PK3, a folder, or any file of a Wolfenstein 3D tile set"
    return definition("open", parameters, "File", summary, "File(dict(locals()))")


def function_text(function: Schema) -> str:
    subject, hint = SUBJECTS[function["subject"]]
    returns, read = RETURNS[function["name"]]
    options = [*map(parameter_of, function["options"]), *[ART] * function["uses_art"], THREADS, PROGRESS]
    parameters = [Parameter(subject, hint), *(one for one in options if not one.default), KEYWORDS_FOLLOW,
                  *(one for one in options if one.default)]
    body = read.format(f'call("{function["name"]}", "{subject}", locals())')
    return definition(function["name"], parameters, returns, function["summary"], body)


def command_text(command: Schema) -> str:
    more = Parameter("*more", "Input", help="More inputs") if command["takes_several_inputs"] else KEYWORDS_FOLLOW
    parameters = [Parameter("source", "Input", help=command["input"]), more,
                  *(parameter_of(option, True) for option in command["options"])]
    if command["name"] == "view":
        summary = f"{command['summary']}. It waits for the window to close"
        return definition("view", parameters, "list[dict[str, Any]]", summary, "_dispatch.view(locals())")
    return definition(command["name"], [*parameters, IN_MEMORY, THREADS, PROGRESS], "Report", command["summary"],
                      f'_dispatch.run("{command["name"]}", locals())')


def modules(schema: Schema) -> dict[str, str]:
    functions = [function_text(function) for function in schema["functions"] if function["name"] not in PROPERTIES]
    names = ", ".join(literal(command["name"]) for command in schema["commands"])
    commands = [f"\n__all__ = [{names}]\n", *map(command_text, schema["commands"])]
    return {
        "_functions.py": "".join([NOTICE, FUNCTIONS_HEAD, open_text(schema["open"]), *functions]),
        "commands.py": "".join([NOTICE, COMMANDS_HEAD, *commands]),
    }


def main() -> int:
    library = ctypes.CDLL(str(Path(sys.argv[1]).resolve()))
    library.cleave_schema.restype = ctypes.c_char_p
    for name, text in modules(json.loads(library.cleave_schema())).items():
        path = Path(__file__).parent / "cleave" / name
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{path} does not have the library's options: run ./dev keywords", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
