"""A file that has been opened."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Optional

from ._calls import checked, controlled, json_of
from ._library import CControl, Handle, from_c, library, to_c
from ._map import Map
from ._options import InMemory, path_to_c, plain_options, to_json, with_paths_changed


class File:
    """A WAD, a PK3, a folder or a tile set, with its art. `cleave.open` makes one; iterating gives its maps.

    It holds its file open until it is closed, and its maps are gone.
    """

    path: str
    """As it was given."""
    map_names: list[str]
    """In load order. A tile set's are MAP01 and so on."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        if not isinstance(keywords, dict):
            raise TypeError("a File is made by cleave.open")
        self._memory = InMemory(keywords.pop("in_memory"))
        self._threads = keywords.pop("threads")
        self.path = self._memory.path_of(keywords.pop("source"), "input")
        progress = keywords.pop("progress")
        self._options = plain_options(keywords, self._memory)
        self._anchored: dict[str, str] = {}
        options = with_paths_changed(self._options, self._anchor)
        arguments = (path_to_c(self._anchor(self.path)), *self._memory.to_c(), to_json(options))
        self._open: Optional[Handle] = controlled(
            library.cleave_open, *arguments, threads=self._threads, progress=progress)
        names = (library.cleave_map_name(self._handle, index) for index in itertools.count())
        self.map_names = [from_c(name) for name in itertools.takewhile(lambda name: name is not None, names)]

    def _anchor(self, path: str) -> str:
        """Art is read at first need, by when the current folder may have changed. An IWAD's bare name stays one."""
        if not os.path.exists(path) or self._memory.holds(path):
            return path
        whole = self._anchored[path] = str(Path(path).absolute())
        return whole if whole.isprintable() else path  # JSON cannot hold a folder's name that is not Unicode

    @property
    def _handle(self) -> Handle:
        if self._open is None:
            raise ValueError(f"{self.path} is closed")
        return self._open

    def map(self, name: str) -> Map:
        """The map of this name, in any letter case. Of two, it is the later, which an engine plays."""
        return Map._of(checked(library.cleave_open_map, self._handle, to_c(name), CControl(self._threads)))

    @property
    def warnings(self) -> list[str]:
        """The parts that could not be read, and so were left out."""
        return self._list(b"warnings")

    @property
    def missing_art(self) -> list[str]:
        """The names that calls have needed so far, and not found. A grey chequerboard stands for each."""
        return self._list(b"missing_art")

    def close(self) -> None:
        """Its maps can still be used."""
        self._open = None

    def _list(self, function: bytes) -> list[str]:
        return list(json_of(checked(library.cleave_call, function, self._handle, None, None, None)))

    def _as_input(self, memory: InMemory) -> tuple[str, dict[str, Any]]:
        """The path and the options with which a command opens it again."""
        def handed_over(path: str) -> str:
            if path in self._memory.unnamed:
                return memory.path_of(self._memory.files[path], self._memory.unnamed[path])
            whole = self._anchored.get(path, path)
            return path if whole == str(Path(path).absolute()) else whole  # reports name it as it was given

        memory.files.update(file for file in self._memory.files.items() if file[0] not in self._memory.unnamed)
        return handed_over(self.path), with_paths_changed(self._options, handed_over)

    def __iter__(self) -> Iterator[Map]:
        return (self.map(name) for name in dict.fromkeys(self.map_names))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and to_c(name).upper() in map(to_c, self.map_names)

    def __enter__(self) -> File:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError("a File cannot be pickled or copied: open it again in the other process")

    def __repr__(self) -> str:
        return f"<File {self.path!r} of {len(self.map_names)} maps>"
