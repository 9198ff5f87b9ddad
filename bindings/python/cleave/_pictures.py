"""Pictures, which show themselves in a notebook."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Optional, cast

from ._array import Array, Layout
from ._calls import checked, file_of, files_of, json_of
from ._library import CImage, Handle, library
from ._options import StrPath
from ._values import CostlyViewpoint, Route, from_json

Row = tuple[tuple[int, ...], ...]


class _Rows(Layout[Row]):
    def __init__(self, width: int) -> None:
        super().__init__("row", ctypes.c_uint8 * 4 * width, lambda row, _: tuple(map(tuple, row)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Rows, (self.ctype._length_,)


@dataclass(frozen=True)
class Image:
    """sRGB with alpha, from the top. To numpy, it or its pixels are height × width × 4 bytes."""

    width: int
    height: int
    pixels: Array[Row] = field(repr=False)

    def to_png(self) -> bytes:
        size = 4 * self.width * self.height
        pixels = (ctypes.c_char * size).from_buffer(cast(bytearray, self.pixels))
        image = CImage(ctypes.addressof(pixels), self.width, self.height)
        return file_of(checked(library.cleave_to_png, image))

    def save(self, path: StrPath) -> None:
        """Writes it as a PNG file."""
        _save(path, "png", self.to_png())

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return {"version": 3, "shape": (self.height, self.width, 4), "typestr": "|u1", "data": self.pixels}

    def _repr_png_(self) -> bytes:
        return self.to_png()


@dataclass(frozen=True)
class Plot:
    """A plan from above, as a file's bytes. That of a heat map has its worst views, and that of a route the route."""

    format: Literal["svg", "png"]
    data: bytes = field(repr=False)
    width: int
    height: int
    worst: list[CostlyViewpoint] = field(repr=False)
    route: Optional[Route] = field(repr=False)

    def save(self, path: StrPath) -> None:
        _save(path, self.format, self.data)

    def _repr_svg_(self) -> Optional[str]:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> Optional[bytes]:
        return self.data if self.format == "png" else None


def _save(path: StrPath, extension: str, data: bytes) -> None:
    if Path(path).suffix.lower() != f".{extension}":
        raise ValueError(f"{path} must end in .{extension}, which is this picture's format")
    Path(path).write_bytes(data)


def image_in(result: Handle, image: CImage) -> Image:
    return Image(image.width, image.height, _Rows(image.width).view(image.rgba, image.height, result))


def image_of(result: Handle) -> Image:
    return image_in(result, library.cleave_get_image(result)[0])


def plot_of(result: Handle) -> Plot:
    [(name, data)] = files_of(result).items()
    return from_json(Plot, json_of(result), format=name.rpartition(".")[2], data=data)
