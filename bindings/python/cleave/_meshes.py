"""Triangles."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Literal, Optional

from ._array import Array, Layout
from ._library import CMeshPart, Handle, from_c, library
from ._pictures import Image, image_in

Alpha = Literal["opaque", "masked", "blended"]
_ALPHAS: tuple[Alpha, ...] = ("opaque", "masked", "blended")


@dataclass(frozen=True)
class MeshPart:
    """The triangles of one material, anticlockwise from the front. To numpy, each array is n rows of 32-bit numbers.

    Positions are east, up, south. (0, 0) is the texture's top left corner, and it repeats. Colours are the sectors'
    light, as linear RGBA that multiplies the texture. The opacity counts only if the part is blended.
    """

    material: str
    positions: Array[tuple[float, ...]]
    uvs: Array[tuple[float, ...]]
    colours: Array[tuple[float, ...]]
    triangles: Array[tuple[int, ...]]
    texture: Optional[Image]
    alpha: Alpha
    opacity: float
    is_double_sided: bool


@dataclass(frozen=True)
class Mesh:
    """Things and movers stand as the level starts."""

    parts: list[MeshPart]


@dataclass(frozen=True)
class Solid:
    """Watertight, in millimetres from the origin: east, north, up. Triangles are anticlockwise from outside."""

    positions: Array[tuple[float, ...]]
    triangles: Array[tuple[int, ...]]


_POSITIONS = Layout("position", ctypes.c_float * 3, lambda raw, _: tuple(raw))
_UVS = Layout("uv", ctypes.c_float * 2, lambda raw, _: tuple(raw))
_COLOURS = Layout("colour", ctypes.c_float * 4, lambda raw, _: tuple(raw))
_TRIANGLES = Layout("triangle", ctypes.c_uint32 * 3, lambda raw, _: tuple(raw))


def _part_in(result: Handle, part: CMeshPart) -> MeshPart:
    return MeshPart(
        from_c(part.material),
        _POSITIONS.view(part.positions, part.vertices_count, result),
        _UVS.view(part.uvs, part.vertices_count, result),
        _COLOURS.view(part.colours, part.vertices_count, result),
        _TRIANGLES.view(part.triangles, part.triangles_count, result),
        image_in(result, part.texture) if part.texture.width else None,
        _ALPHAS[part.alpha],
        part.opacity,
        bool(part.is_double_sided),
    )


def mesh_of(result: Handle) -> Mesh:
    mesh = library.cleave_get_mesh(result)[0]
    return Mesh([_part_in(result, mesh.parts[index]) for index in range(mesh.parts_count)])


def solid_of(result: Handle) -> Solid:
    part = library.cleave_get_mesh(result)[0].parts[0]
    return Solid(
        _POSITIONS.view(part.positions, part.vertices_count, result),
        _TRIANGLES.view(part.triangles, part.triangles_count, result),
    )
