"""A map, and its arrays."""

from __future__ import annotations

import ctypes
import functools
import typing
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Optional

from ._array import ARGUMENTS, INDEX, INTEGER, OPTIONAL_INDEX, REAL, TEXTURE, Array, Layout, Record, Textures
from ._calls import checked
from ._errors import option_error
from ._library import CMapData, Handle, from_c, library, to_c
from ._values import Game, Point

_GAMES: tuple[Game, ...] = typing.get_args(Game)


@dataclass(frozen=True)
class Line:
    """From one vertex to another, with its front side on its right. The flags are the bits of LINEDEFS."""

    v1: int
    v2: int
    front: Optional[int] = None
    back: Optional[int] = None
    flags: int = 0
    special: int = 0
    tag: int = 0
    args: tuple[int, ...] = (0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Side:
    """A texture that is empty or "-" is none."""

    sector: Optional[int] = None
    upper: str = ""
    lower: str = ""
    middle: str = ""
    offset_x: int = 0
    offset_y: int = 0


@dataclass(frozen=True)
class Sector:
    floor: float = 0
    ceiling: float = 128
    floor_flat: str = ""
    ceiling_flat: str = ""
    light: int = 160
    special: int = 0
    tag: int = 0


@dataclass(frozen=True)
class Thing:
    """The flags are the bits of THINGS: 7 is every skill, and in Hexen style 0x7E7 is every game.

    The fields after them count only in Hexen style.
    """

    x: float
    y: float
    degrees: int = 0
    type: int = 0
    flags: int = 7
    id: int = 0
    height: float = 0
    special: int = 0
    args: tuple[int, ...] = (0, 0, 0, 0, 0)


VERTICES = Layout("vertex", ctypes.c_double * 2, lambda raw, _: Point(*raw))
_LAYOUTS: dict[str, Layout[Any]] = {
    "vertices": VERTICES,
    "lines": Record(Line, v1=INDEX, v2=INDEX, front=OPTIONAL_INDEX, back=OPTIONAL_INDEX, flags=INDEX, special=INTEGER,
                    tag=INTEGER, args=ARGUMENTS),
    "sides": Record(Side, sector=OPTIONAL_INDEX, upper=TEXTURE, lower=TEXTURE, middle=TEXTURE, offset_x=INTEGER,
                    offset_y=INTEGER),
    "sectors": Record(Sector, floor=REAL, ceiling=REAL, floor_flat=TEXTURE, ceiling_flat=TEXTURE, light=INTEGER,
                      special=INTEGER, tag=INTEGER, unused=INTEGER),
    "things": Record(Thing, x=REAL, y=REAL, degrees=INTEGER, type=INTEGER, flags=INDEX, id=INTEGER, height=REAL,
                     special=INTEGER, args=ARGUMENTS),
}


class Map:
    """One level, which never changes. `File.map` reads one, and this constructor takes your own.

    Each array is a sequence of its dataclass, or of tuples or dicts with its first fields or some of them; or a numpy
    array, of rows or of named fields; or that of another map. An index of None or -1 names nothing. A texture may also
    be a place in `textures`.

    With `hexen_style`, specials and flags are numbered as in Hexen's format. With `udmf`, its lumps are text, which
    holds fractions and any number of lines. Faulty geometry is accepted, but not an index that is out of range.
    """

    def __init__(
        self,
        vertices: Iterable[Sequence[float]],
        lines: Iterable[Any],
        sides: Iterable[Any],
        sectors: Iterable[Any],
        things: Iterable[Any] = (),
        *,
        name: str = "MAP01",
        game: Game = "doom2",
        hexen_style: bool = False,
        udmf: bool = False,
        textures: Sequence[str] = (),
    ) -> None:
        if game not in _GAMES:
            raise option_error("game", f"{game!r} is not one of {', '.join(_GAMES)}")
        data = CMapData(name=to_c(name), game=_GAMES.index(game), hexen_style=bool(hexen_style), udmf=bool(udmf))
        known = Textures(list(textures) or getattr(sides, "_textures", []))
        given = (vertices, lines, sides, sectors, things)
        arrays = {field: layout.pack(items, known) for (field, layout), items in zip(_LAYOUTS.items(), given)}
        for field, array in arrays.items():
            setattr(data, field, ctypes.addressof(array))
            setattr(data, f"{field}_count", len(array))
        data.textures = (ctypes.c_char_p * len(known.names))(*map(to_c, known.names))
        data.textures_count = len(known.names)
        self._handle = checked(library.cleave_make_map, data)

    @classmethod
    def _of(cls, handle: Handle) -> Map:
        level = cls.__new__(cls)
        level._handle = handle
        return level

    @functools.cached_property
    def _arrays(self) -> Handle:
        made = checked(library.cleave_call, b"map_data", self._handle, None, None, None)
        # Two threads may both come here, and the later must not free what the earlier is reading.
        return typing.cast(Handle, self.__dict__.setdefault("_first_arrays", made))

    @property
    def _data(self) -> Any:
        return library.cleave_get_map_data(self._arrays)[0]

    def _view(self, field: str, textures: Sequence[str] = ()) -> Array[Any]:
        data = self._data
        return _LAYOUTS[field].view(getattr(data, field), getattr(data, f"{field}_count"), self._arrays, textures)

    @property
    def name(self) -> str:
        return from_c(self._data.name)

    @property
    def game(self) -> Game:
        return _GAMES[int(self._data.game)]

    @property
    def hexen_style(self) -> bool:
        return bool(self._data.hexen_style)

    @property
    def udmf(self) -> bool:
        return bool(self._data.udmf)

    @functools.cached_property
    def textures(self) -> tuple[str, ...]:
        """The names of its textures and flats, after an empty one."""
        data = self._data
        return tuple(map(from_c, data.textures[: data.textures_count]))

    @functools.cached_property
    def vertices(self) -> Array[Point]:
        """To numpy, n × 2 doubles."""
        return self._view("vertices")

    @functools.cached_property
    def lines(self) -> Array[Line]:
        return self._view("lines")

    @functools.cached_property
    def sides(self) -> Array[Side]:
        return self._view("sides", self.textures)

    @functools.cached_property
    def sectors(self) -> Array[Sector]:
        return self._view("sectors", self.textures)

    @functools.cached_property
    def things(self) -> Array[Thing]:
        return self._view("things")

    def replace(self, **changes: Any) -> Map:
        """A new map of this one's arrays, but for the constructor's arguments that are given.

        Writing into an array through numpy changes no map until this is called. The new map has only what the arrays
        hold: no slopes or other fields of UDMF, no scripts, and no file, so give its functions an `art`.
        """
        own = (*_LAYOUTS, "name", "game", "hexen_style", "udmf", "textures")
        arguments = {field: getattr(self, field) for field in own}
        if "textures" in changes:  # the numbers then stand for the new names
            arguments.update({field: self._view(field, changes["textures"]) for field in ("sides", "sectors")})
        return Map(**{**arguments, **changes})

    def __reduce__(self) -> Any:
        raise TypeError("a Map cannot be pickled or copied: open its file in the other process")

    def __repr__(self) -> str:
        return f"<Map {self.name!r} of {self._data.lines_count} lines>"
