"""Small results, which come as JSON."""

from __future__ import annotations

import functools
import typing
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Callable, Literal, NamedTuple, Optional, TypeVar

T = TypeVar("T")
Game = Literal["doom", "doom2", "heretic", "hexen", "strife"]


class Point(NamedTuple):
    """In map units, east and north."""

    x: float
    y: float


class Area(NamedTuple):
    """In map units. It can be given as `crop`."""

    west: float
    south: float
    east: float
    north: float


class Viewpoint(NamedTuple):
    """Where to stand and face: 0 degrees is east, and 90 north. It can be given as `at`."""

    x: float
    y: float
    degrees: float


@dataclass(frozen=True)
class OpenSector:
    """A sector that has moved; with neither height, to where play moves it. A list of them can be given as `open`."""

    sector: int
    floor: Optional[float] = None
    ceiling: Optional[float] = None


@dataclass(frozen=True)
class Diagnostic:
    """What went wrong in a run, or is worth knowing. A field that does not apply is empty."""

    kind: Literal["error", "warning", "note"]
    code: str
    text: str  # all of the rest, as one line that is fit for a terminal
    file: str = ""
    map: str = ""
    lump: str = ""
    item: str = ""
    message: str = ""
    option: str = ""  # the one at fault, or that would help

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Lump:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class StoredNodes:
    """A tree that is stored with a map. If it is damaged, nothing is counted."""

    format: str
    damage: Optional[Diagnostic]
    segs: int
    subsectors: int
    nodes: int


@dataclass(frozen=True)
class MapSummary:
    """A map's counts. The title and the sky are those of the file's own MAPINFO, or empty."""

    name: str
    format: Literal["doom", "hexen", "udmf"]
    game: Game
    title: str
    sky: str
    things: int
    lines: int
    sides: int
    vertices: int
    sectors: int
    bounds: Optional[Area]
    nodes: list[StoredNodes]


@dataclass(frozen=True)
class BuiltLumps:
    """A map's lumps, the marker first, in the order that engines expect."""

    lumps: list[Lump]
    warnings: list[str]


@dataclass(frozen=True)
class BuiltWad:
    """A WAD's bytes. Each of the failures is a map that could not be built, and was copied as it stood."""

    data: bytes = field(repr=False)
    warnings: list[str]
    failures: list[str]


@dataclass(frozen=True)
class Finding:
    """An error, a warning or a renderer trick, with the numbers of its items.

    A player sees it from `view`, once the sectors of `open` have moved.
    """

    kind: Literal["error", "warning", "trick"]
    code: str
    message: str
    at: Optional[Point]
    vertices: list[int]
    lines: list[int]
    sides: list[int]
    sectors: list[int]
    things: list[int]
    view: Optional[Viewpoint]
    lump: str  # in a finding about a file
    skills: list[int]  # in a finding about the route
    open: list[OpenSector]


@dataclass(frozen=True)
class Repair:
    """One change to a map, with the code of the finding that it mends. Items have their numbers from before it."""

    code: str
    message: str
    at: Optional[Point]
    vertices: list[int]
    lines: list[int]
    sectors: list[int]


@dataclass(frozen=True)
class RepairedMap:
    """It has all the map's lumps, or none if there was nothing to mend."""

    repairs: list[Repair]
    lumps: list[Lump]
    warnings: list[Diagnostic]


@dataclass(frozen=True)
class Loss:
    """One kind of change that a conversion had to make."""

    what: str
    noun: str
    example: str
    items: list[int]


@dataclass(frozen=True)
class ConvertedMap:
    lumps: list[Lump]
    losses: list[Loss]
    warnings: list[Diagnostic]


@dataclass(frozen=True)
class RouteStep:
    """Its kind is start, pickup, use, cross, shoot, teleport, jump, kill, monster, doll or exit. More may come."""

    kind: str
    at: Point
    line: Optional[int]
    thing: Optional[int]
    text: str


@dataclass(frozen=True)
class RouteStop:
    """Where the way to an exit ends, and why."""

    at: Point
    text: str
    lines: list[int]
    sectors: list[int]


@dataclass(frozen=True)
class Route:
    """One way from the start to an exit, or else to the stop. `reason` says why a verdict is unknown."""

    verdict: Literal["finishable", "unfinishable", "no-exit", "unknown", "no-start"]
    text: str
    steps: list[RouteStep]
    stop: Optional[RouteStop]
    reason: str


@dataclass(frozen=True)
class CostlyViewpoint:
    """One of a heat map's worst views, and what must have moved for its count."""

    view: Viewpoint
    count: int
    open: list[OpenSector]


@dataclass(frozen=True)
class Report:
    """What a command did. `results` are the objects of `--json`, and `text` is what it prints without.

    `files` names those that it wrote. With `to_memory`, `contents` has their bytes.
    """

    status: Literal["done", "found-errors", "failed"]
    results: list[dict[str, Any]] = field(repr=False)
    text: str = field(repr=False)
    diagnostics: list[Diagnostic] = field(repr=False)
    files: list[str]
    contents: dict[str, bytes] = field(repr=False)

    @property
    def errors(self) -> list[Diagnostic]:
        """Why it failed. What `check` finds is in the results."""
        return [one for one in self.diagnostics if one.kind == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [one for one in self.diagnostics if one.kind == "warning"]

    def __str__(self) -> str:
        return self.text + "".join(f"{one}\n" for one in self.diagnostics)


def from_json(kind: type[T], fields: dict[str, Any], **rest: Any) -> T:
    """A dataclass or a named tuple, of an object's fields and the `rest`."""
    readers = _field_readers(typing.cast(Any, kind))
    return kind(**{name: readers[name](value) for name, value in fields.items()}, **rest)


@functools.lru_cache(maxsize=None)
def _field_readers(kind: Any) -> dict[str, Callable[[Any], Any]]:
    return {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin = typing.get_origin(hint)
    if origin in (list, typing.Union):
        read = _reader(typing.get_args(hint)[0])
        if origin is list:
            return lambda values: [read(value) for value in values]
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        return tuple
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        return lambda fields: from_json(hint, fields)
    return lambda value: value
