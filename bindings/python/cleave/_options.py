"""Keywords as the library's JSON options, and bytes as its files in memory."""

from __future__ import annotations

import ctypes
import functools
import json
import math
import numbers
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, Callable, Optional, Union

from ._errors import option_error
from ._library import CBytes, library, without_nul
from ._values import OpenSector

StrPath = Union[str, "os.PathLike[str]"]
Bytes = Union[bytes, bytearray, memoryview]
Source = Union[StrPath, Bytes]
BYTES = (bytes, bytearray, memoryview)


def path_to_c(path: StrPath) -> bytes:
    return without_nul(os.fsencode(path))


class InMemory:
    """The files that a call looks among before the disk."""

    def __init__(self, named: Optional[Mapping[Any, Bytes]] = None) -> None:
        self.files = {os.fspath(name): bytes(memoryview(data)) for name, data in (named or {}).items()}
        self.unnamed: dict[str, str] = {}  # the paths that bare bytes were given, and what those are

    def holds(self, path: str) -> bool:
        """As a file or a folder."""
        return any(Path(name).is_relative_to(path) for name in self.files)

    def path_of(self, source: Source, role: str) -> str:
        """Bytes get a name in a folder of their own, so that no real file is taken to lie beside them."""
        if not isinstance(source, BYTES):
            return os.fspath(source)
        data = bytes(source)
        extension = {b"PK": ".pk3", b"7z": ".pk7", b"PW": ".wad", b"IW": ".wad"}.get(data[:2], "")
        path, count = f"(memory)/{role}{extension}", 1
        while self.files.setdefault(path, data) != data:
            count += 1
            path = f"(memory)/{role}{count}{extension}"
        self.unnamed[path] = role
        return path

    def to_c(self) -> tuple[Any, int]:
        """The array lasts no longer than this object."""
        files = [
            CBytes(path_to_c(name), ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p), len(data))
            for name, data in self.files.items()
        ]
        return (CBytes * len(files))(*files), len(files)


@functools.lru_cache(maxsize=None)
def _input_options() -> frozenset[str]:
    """Those that name a file to read."""
    commands = json.loads(library.cleave_schema())["commands"]
    return frozenset(option["name"] for command in commands for option in command["options"] if option["is_input"])


def flag_of(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def plain_options(keywords: Mapping[str, Any], memory: InMemory) -> dict[str, Any]:
    """Those that are given, by their flags' names, as values that JSON can hold."""
    given = ((flag_of(keyword), value) for keyword, value in keywords.items() if value is not None)
    return {option: _plain(option, value, memory) for option, value in given}


def with_paths_changed(options: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    inputs = {option: value for option, value in options.items() if option in _input_options()}
    return {**options, **{option: _changed(value, change) for option, value in inputs.items()}}


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_changed(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def to_json(options: Mapping[str, Any]) -> bytes:
    return json.dumps(options).encode()


def _plain(option: str, value: Any, memory: InMemory) -> Any:
    if isinstance(value, int):
        return value
    if isinstance(value, (str, os.PathLike)):
        return _text(option, value)
    if isinstance(value, BYTES) and option in _input_options():
        return memory.path_of(value, option)
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        value = value.tolist()
    if isinstance(value, numbers.Real):
        return value if isinstance(value, int) else float(value) if math.isfinite(value) else str(value)
    if isinstance(value, OpenSector):
        return ":".join("" if part is None else str(part) for part in (value.sector, value.floor, value.ceiling))
    if isinstance(value, (Collection, Iterator)) and not isinstance(value, (*BYTES, Mapping)):
        return [_plain(option, item, memory) for item in value]
    raise TypeError(f"{option.replace('-', '_')} cannot be of type {type(value).__name__}")


def _text(option: str, value: StrPath) -> str:
    try:
        return os.fsencode(value).decode("utf-8")
    except UnicodeError:
        raise option_error(option, f"{os.fspath(value)!a} is not UTF-8, as JSON needs") from None
