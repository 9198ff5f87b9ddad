"""What the generated functions and commands do with their arguments."""

from __future__ import annotations

import ctypes
from typing import Any, Union

from ._calls import controlled, file_of, files_of, json_of, lumps_of
from ._errors import CommandError, option_error
from ._file import File
from ._library import Handle, library
from ._map import Map
from ._options import InMemory, Source, flag_of, path_to_c, plain_options, to_json
from ._programs import run_viewer
from ._values import BuiltWad, Finding, Report, T, from_json

Input = Union[Source, File]
_KINDS: dict[str, tuple[type, ...]] = {"map": (Map,), "file": (File,), "art": (File,), "source": (Map, File)}


def _handle_of(argument: str, value: object) -> Handle:
    kinds = _KINDS[argument]
    is_wanted = isinstance(value, kinds)
    if is_wanted and isinstance(value, (Map, File)):
        return value._handle
    wanted = " or ".join(f"cleave.{kind.__name__}" for kind in kinds)
    raise TypeError(f"{argument} must be a {wanted}, and not {type(value).__name__}")


def call(function: str, subject: str, keywords: dict[str, Any]) -> Handle:
    """`keywords` are all of the function's arguments, and `subject` is the name of its first."""
    keywords = dict(keywords)
    handle = _handle_of(subject, keywords.pop(subject))
    art = keywords.pop("art", None)
    control = {name: keywords.pop(name) for name in ("threads", "progress")}
    options = to_json(plain_options(keywords, InMemory()))
    return controlled(library.cleave_call, function.encode(), handle,
                      None if art is None else _handle_of("art", art), options, **control)


def value_of(kind: type[T], result: Handle) -> T:
    return from_json(kind, json_of(result))


def value_with_lumps(kind: type[T], result: Handle) -> T:
    return from_json(kind, json_of(result), lumps=lumps_of(result))


def wad_of(result: Handle) -> BuiltWad:
    return from_json(BuiltWad, json_of(result), data=file_of(result))


def findings_of(result: Handle) -> list[Finding]:
    return [from_json(Finding, fields) for fields in json_of(result)]


def _paths_and_options(keywords: dict[str, Any], memory: InMemory) -> tuple[list[str], dict[str, Any]]:
    """A File brings the options that it was opened with, unless the command gives others."""
    sources = [keywords.pop("source"), *keywords.pop("more", ())]
    own = plain_options(keywords, memory)
    inputs = [one._as_input(memory) if isinstance(one, File) else (memory.path_of(one, "input"), {}) for one in sources]
    for option in map(flag_of, keywords):
        values = [brought.get(option) for _, brought in inputs]
        if option in own:
            continue
        if any(value != values[0] for value in values):
            raise option_error(option, "the inputs were opened with different values, and a run has one")
        if values[0] is not None:
            own[option] = values[0]
    return [path for path, _ in inputs], own


def run(command: str, keywords: dict[str, Any]) -> Report:
    keywords = dict(keywords)
    memory = InMemory(keywords.pop("in_memory"))
    control = {name: keywords.pop(name) for name in ("threads", "progress")}
    paths, options = _paths_and_options(keywords, memory)
    inputs = (ctypes.c_char_p * len(paths))(*map(path_to_c, paths))
    result = controlled(
        library.cleave_run, command.encode(), inputs, len(paths), *memory.to_c(), to_json(options), **control)
    report = from_json(Report, json_of(result), contents=files_of(result))
    if report.status == "failed":
        raise CommandError(report)
    return report


def view(keywords: dict[str, Any]) -> list[dict[str, Any]]:
    memory = InMemory()
    [path], options = _paths_and_options(dict(keywords), memory)
    if memory.files:
        raise TypeError("the viewer is a program of its own, which takes paths and not bytes")
    return run_viewer(path, options)
