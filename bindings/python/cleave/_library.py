"""cleave.h, as ctypes sees it."""

from __future__ import annotations

import ctypes
import sys
from ctypes import POINTER, Structure, c_char_p, c_double, c_float, c_int, c_int32, c_size_t, c_uint32, c_void_p
from functools import partial
from pathlib import Path
from typing import Any

NONE = 0xFFFF_FFFF
SUBSECTOR = 0x8000_0000

_NAME = {"win32": "cleave_c.dll", "darwin": "libcleave_c.dylib"}.get(sys.platform, "libcleave_c.so")
# A CDLL releases the GIL for each call.
library = ctypes.CDLL(str(Path(__file__).resolve().with_name(_NAME)))


class Handle(c_void_p):
    """A file, a map or a result. ctypes makes it as the call returns, so no exception can come between and leak it."""

    # This is cleave_free(self) with no Python code. A KeyboardInterrupt that arrived in such code would be dropped.
    __del__ = property(partial(partial, library.cleave_free))


def _texts(*names: str) -> list[tuple[str, Any]]:
    return [(name, c_char_p) for name in names]


def _arrays(*names: str) -> list[tuple[str, Any]]:
    return [field for name in names for field in ((name, c_void_p), (f"{name}_count", c_size_t))]


class CError(Structure):
    _fields_ = [("kind", c_int32), *_texts("text", "code", "file", "map", "lump", "item", "message", "option")]


# It leaves out the last argument, which a C caller may pass in vain.
ProgressFunction = ctypes.CFUNCTYPE(c_int, c_double)


class CControl(Structure):
    _fields_ = [("threads", c_uint32), ("progress", ProgressFunction), ("user", c_void_p)]


class CBytes(Structure):
    _fields_ = [("name", c_char_p), ("data", c_void_p), ("size", c_size_t)]


class CMapData(Structure):
    _fields_ = [
        ("name", c_char_p),
        *_arrays("vertices", "lines", "sides", "sectors", "things"),
        ("textures", POINTER(c_char_p)),
        ("textures_count", c_size_t),
        ("game", c_uint32),
        ("hexen_style", c_uint32),
        ("udmf", c_uint32),
    ]


class CNodes(Structure):
    _fields_ = [*_arrays("vertices", "segs", "subsectors", "nodes"), ("root", c_uint32)]


class CImage(Structure):
    _fields_ = [("rgba", c_void_p), ("width", c_uint32), ("height", c_uint32)]


class CMeshPart(Structure):
    _fields_ = [
        ("material", c_char_p),
        ("positions", c_void_p),
        ("uvs", c_void_p),
        ("colours", c_void_p),
        ("vertices_count", c_size_t),
        *_arrays("triangles"),
        ("texture", CImage),
        ("alpha", c_uint32),
        ("opacity", c_float),
        ("is_double_sided", c_uint32),
    ]


class CMesh(Structure):
    _fields_ = [("parts", POINTER(CMeshPart)), ("parts_count", c_size_t)]


def _declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(library, f"cleave_{name}")
    function.restype = result
    function.argtypes = arguments


_CONTROL = POINTER(CControl)
_ERROR = POINTER(POINTER(CError))
_IN_MEMORY = (POINTER(CBytes), c_size_t)
_declare("version", c_char_p)
_declare("schema", c_char_p)
_declare("open", Handle, c_char_p, *_IN_MEMORY, c_char_p, _CONTROL, _ERROR)
_declare("map_name", c_char_p, c_void_p, c_size_t)
_declare("open_map", Handle, c_void_p, c_char_p, _CONTROL, _ERROR)
_declare("make_map", Handle, POINTER(CMapData), _ERROR)
_declare("call", Handle, c_char_p, c_void_p, c_void_p, c_char_p, _CONTROL, _ERROR)
_declare("run", Handle, c_char_p, POINTER(c_char_p), c_size_t, *_IN_MEMORY, c_char_p, _CONTROL, _ERROR)
_declare("to_png", Handle, POINTER(CImage), _ERROR)
_declare("get_json", c_char_p, c_void_p)
_declare("get_file", POINTER(CBytes), c_void_p, c_size_t)
_declare("get_map_data", POINTER(CMapData), c_void_p)
_declare("get_nodes", POINTER(CNodes), c_void_p)
_declare("get_mesh", POINTER(CMesh), c_void_p)
_declare("get_image", POINTER(CImage), c_void_p)
_declare("free", c_int, c_void_p)


def to_c(text: str) -> bytes:
    """The bytes of a name, even of one that an old file holds in another encoding."""
    if not isinstance(text, str):
        raise TypeError(f"a name must be a str, and not {type(text).__name__}")
    return without_nul(text.encode("utf-8", "surrogateescape"))


def from_c(text: bytes) -> str:
    return text.decode("utf-8", "surrogateescape")


def without_nul(text: bytes) -> bytes:
    if b"\0" in text:
        raise ValueError(f"{text!r} has a NUL in it")
    return text
