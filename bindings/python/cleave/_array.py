"""Arrays that lie in the library's memory, and arrays for it."""

from __future__ import annotations

import ctypes
import functools
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Callable, Generic, Optional, TypeVar, Union, overload

from ._library import NONE

T = TypeVar("T")
_C_ARRAY: Any = ctypes.Array  # which every Array is too, though no type checker can be told


class Textures:
    """The names that a map's sides and sectors have numbers for. The first is no texture."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names) or [""]
        self._numbers = {**{name: number for number, name in enumerate(self.names)}, "": 0}

    def number(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self.names)
            self.names.append(name)
        return self._numbers[name]


@dataclass(frozen=True)
class Field:
    """A C type, and its values to and from Python's."""

    ctype: Any
    read: Callable[[Any, Sequence[str]], Any] = lambda value, _: value
    write: Callable[[Any, Textures], Any] = lambda value, _: value


def _within(value: Any, least: int, most: int) -> int:
    """ctypes would wrap it round."""
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{number} is not from {least} to {most}")
    return number


def _index(value: Any) -> int:
    return _within(value, 0, NONE)


def _integer(value: Any) -> int:
    return _within(value, -(1 << 31), (1 << 31) - 1)


def _arguments(values: Iterable[Any]) -> tuple[int, ...]:
    arguments = tuple(map(_integer, values))
    if len(arguments) > 5:
        raise ValueError(f"there are {len(arguments)}, and at most five fit")
    return arguments


REAL = Field(ctypes.c_double, write=lambda value, _: ctypes.c_double(value))
INTEGER = Field(ctypes.c_int32, write=lambda value, _: _integer(value))
INDEX = Field(ctypes.c_uint32, write=lambda value, _: _index(value))
FLAG = Field(ctypes.c_uint32, lambda value, _: bool(value))
ARGUMENTS = Field(ctypes.c_int32 * 5, lambda values, _: tuple(values), lambda values, _: _arguments(values))
OPTIONAL_INDEX = Field(
    ctypes.c_uint32,
    lambda value, _: None if value == NONE else value,
    lambda value, _: NONE if value is None or value == -1 else _index(value),
)
TEXTURE = Field(
    ctypes.c_uint32,
    lambda value, names: names[value],
    lambda value, textures: textures.number(value) if isinstance(value, str) else _index(value),
)


_LAYOUTS_BY_NAME: dict[str, Layout[Any]] = {}


def _layout_named(name: str) -> Layout[Any]:
    return _LAYOUTS_BY_NAME[name]


class Layout(Generic[T]):
    """An array's items, in C and in Python."""

    def __init__(self, name: str, ctype: Any, read: Callable[[Any, Sequence[str]], T]) -> None:
        self.name, self.ctype, self.read = name, ctype, read
        _LAYOUTS_BY_NAME[name] = self

    def __reduce__(self) -> tuple[Any, ...]:
        return _layout_named, (self.name,)

    def copy_of(self, data: bytes, textures: Sequence[str]) -> Array[T]:
        copy = ctypes.create_string_buffer(data)
        return self.view(ctypes.addressof(copy), len(data) // ctypes.sizeof(self.ctype), copy, textures)

    def view(self, address: Optional[int], count: int, owner: object, textures: Sequence[str] = ()) -> Array[T]:
        """The array keeps `owner` alive, and whatever numpy makes of the array keeps that."""
        kind = _array_type(self.ctype, count)
        array: Array[T] = kind.from_address(address) if count else kind()
        array._layout, array._owner, array._textures = self, owner, textures
        return array

    def pack(self, items: Iterable[Any], textures: Textures) -> Any:
        """A C array of a caller's items."""
        if self._is_laid_out(items, textures):
            data = _bytes_of(items)
            return (self.ctype * (len(data) // ctypes.sizeof(self.ctype))).from_buffer_copy(data)
        rows = _rows_of(items)
        packed = (self.ctype * len(rows))()
        for number, row in enumerate(rows):
            try:
                packed[number] = self._write(row, textures)
            except (TypeError, ValueError) as mistake:
                raise type(mistake)(f"{self.name} {number}: {mistake}") from None
        return packed

    def _is_laid_out(self, items: Any, textures: Textures) -> bool:
        if isinstance(items, Array):
            return items._layout is self and list(items._textures) == textures.names[: len(items._textures)]
        if not hasattr(items, "dtype"):
            return False
        if issubclass(self.ctype, ctypes.Array):
            return bool(items.dtype == self.ctype._type_ and items.shape[1:] == (self.ctype._length_,))
        return bool(items.dtype == self.ctype and items.ndim == 1)

    def _write(self, row: Any, textures: Textures) -> Any:
        if len(row) != self.ctype._length_:
            raise ValueError(f"it must have {self.ctype._length_} numbers, and not {len(row)}")
        return self.ctype(*row)


class Record(Layout[T]):
    """A C struct, and a dataclass with the same fields."""

    def __init__(self, kind: type[T], **fields: Field) -> None:
        members = [(name, field.ctype) for name, field in fields.items()]
        self._kind = kind
        self._fields = {name: field for name, field in fields.items() if name != "unused"}
        ctype = type(kind.__name__, (ctypes.Structure,), {"_fields_": members})
        super().__init__(kind.__name__.lower(), ctype, self._read)

    def _read(self, raw: Any, textures: Sequence[str]) -> T:
        return self._kind(*[field.read(getattr(raw, name), textures) for name, field in self._fields.items()])

    def _write(self, row: Any, textures: Textures) -> Any:
        if isinstance(row, Mapping):
            row = self._kind(**{name: value for name, value in row.items() if name != "unused"})
        elif not isinstance(row, self._kind):
            row = self._kind(*row) if isinstance(row, Iterable) else self._kind(*[row])
        raw = self.ctype()
        for name, field in self._fields.items():
            try:
                setattr(raw, name, field.write(getattr(row, name), textures))
            except (TypeError, ValueError) as mistake:
                raise type(mistake)(f"{name}: {mistake}") from None
        return raw


def _bytes_of(buffer: Any) -> bytes:
    return memoryview(buffer).tobytes()


def _rows_of(items: Any) -> list[Any]:
    if not hasattr(items, "dtype"):
        return list(items)
    names = items.dtype.names
    return [dict(zip(names, row)) if names else row for row in items.tolist()]


if TYPE_CHECKING:
    _Sequence = Sequence
else:
    _Sequence = Generic  # the real one's metaclass cannot be joined with that of ctypes


class Array(_Sequence[T]):
    """A sequence of plain values, and a buffer: `numpy.asarray` and `memoryview` take it with no copy.

    In the buffer, None is `cleave.NONE`, and a texture is its place in `Map.textures`.
    """

    _layout: Layout[T]
    _owner: object
    _textures: Sequence[str]

    if TYPE_CHECKING:
        def __len__(self) -> int: ...
        def __buffer__(self, flags: int, /) -> memoryview: ...
    else:
        index, count = Sequence.index, Sequence.count

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: Union[int, slice]) -> Union[T, list[T]]:
        raw = _C_ARRAY.__getitem__(self, index)
        if isinstance(index, slice):
            return [self._layout.read(item, self._textures) for item in raw]
        return self._layout.read(raw, self._textures)

    def __setitem__(self, index: object, value: object) -> None:
        raise TypeError("an Array's items cannot be set: make a list of it, or a numpy array")

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Array, list)):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Array of {len(self)} × {self._layout.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._layout.copy_of, (_bytes_of(self), self._textures)


Sequence.register(Array)


@functools.lru_cache(maxsize=256)
def _array_type(ctype: Any, count: int) -> Any:
    """Before Python 3.12, only a subclass of a ctypes array can be a buffer with a format of its own."""
    return type(_C_ARRAY)("Array", (Array, _C_ARRAY), {"_type_": ctype, "_length_": count, "__module__": "cleave"})
