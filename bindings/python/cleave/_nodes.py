"""A BSP tree."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import NamedTuple, Optional

from ._array import FLAG, INDEX, OPTIONAL_INDEX, REAL, Array, Field, Record
from ._library import SUBSECTOR, Handle, library
from ._map import VERTICES
from ._values import Point


@dataclass(frozen=True)
class Seg:
    """A piece of one side of a line, with its sector on its right.

    A miniseg has no line. With minisegs, the partner is the same edge seen from its other side.
    """

    v1: int
    v2: int
    line: Optional[int]
    partner: Optional[int]
    is_back: bool


@dataclass(frozen=True)
class Subsector:
    """A convex cell."""

    first_seg: int
    seg_count: int
    sector: Optional[int]


class Box(NamedTuple):
    """In whole map units, rounded outward."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass(frozen=True)
class Child:
    """A subsector or a node. In a buffer it is the index, plus `cleave.SUBSECTOR` for a subsector."""

    index: int
    is_subsector: bool


@dataclass(frozen=True)
class Node:
    """A partition line, and its right and left halves.

    A point p is on the right if (p.y - y) * dx < (p.x - x) * dy.
    """

    x: float
    y: float
    dx: float
    dy: float
    boxes: tuple[Box, Box]
    children: tuple[Child, Child]


@dataclass(frozen=True)
class Nodes:
    """The vertices are the map's own, then the points where lines were split. Children come before their parents."""

    vertices: Array[Point]
    segs: Array[Seg]
    subsectors: Array[Subsector]
    nodes: Array[Node]
    root: Child


@dataclass(frozen=True)
class SplitCut:
    """Where a partition cuts a seg of this line."""

    x: float
    y: float
    line: int


@dataclass(frozen=True)
class SplitCandidate:
    """A line that the builder considered, and how many segs and cuts its Split would have.

    One along an axis has no `line`, and one that was chosen without being scored has no `cost`.
    """

    x: float
    y: float
    dx: float
    dy: float
    line: Optional[int]
    right: int
    left: int
    cuts: int
    cost: Optional[float]
    is_chosen: bool


@dataclass(frozen=True)
class Split:
    """What the builder did at one node. Segs are (x1, y1, x2, y2), and the cheapest candidate is first."""

    right: list[tuple[float, float, float, float]]
    left: list[tuple[float, float, float, float]]
    cuts: list[SplitCut]
    candidates: list[SplitCandidate]
    reason: str
    rule: str


def _child(code: int) -> Child:
    return Child(code & ~SUBSECTOR, code >= SUBSECTOR)


_BOXES = Field(ctypes.c_int16 * 4 * 2, lambda boxes, _: (Box(*boxes[0]), Box(*boxes[1])))
_CHILDREN = Field(ctypes.c_uint32 * 2, lambda codes, _: (_child(codes[0]), _child(codes[1])))
_SEGS = Record(Seg, v1=INDEX, v2=INDEX, line=OPTIONAL_INDEX, partner=OPTIONAL_INDEX, is_back=FLAG)
_SUBSECTORS = Record(Subsector, first_seg=INDEX, seg_count=INDEX, sector=OPTIONAL_INDEX)
_NODES = Record(Node, x=REAL, y=REAL, dx=REAL, dy=REAL, boxes=_BOXES, children=_CHILDREN)


def nodes_of(result: Handle) -> Nodes:
    tree = library.cleave_get_nodes(result)[0]
    return Nodes(
        VERTICES.view(tree.vertices, tree.vertices_count, result),
        _SEGS.view(tree.segs, tree.segs_count, result),
        _SUBSECTORS.view(tree.subsectors, tree.subsectors_count, result),
        _NODES.view(tree.nodes, tree.nodes_count, result),
        _child(tree.root),
    )
