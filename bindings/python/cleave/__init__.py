"""Compiles Doom-engine levels into BSP nodes, meshes, pictures and laser-cut models, and explains their errors.

    wad = cleave.open("freedoom2.wad")
    segs = cleave.build_nodes(wad.map("MAP01")).segs
    errors = [f for f in cleave.check(wad.map("MAP18")) if f.kind == "error"]

The functions work on one map, return values and write nothing. `cleave.commands` has the command line's commands,
which work on whole files. A keyword is the command line's flag, with _ for -.
"""

from . import commands
from ._array import Array
from ._errors import CommandError, Error, FileError, InputError, NoSuchMap, OptionError
from ._file import File
from ._functions import (
    build_glb, build_lumps, build_mesh, build_nodes, build_solid, build_wad, check, check_file, convert, cut, describe,
    explain_split, export_model, export_solid, find_route, open, plot, render, repair, trace,
)
from ._library import NONE, SUBSECTOR
from ._library import library as _c
from ._map import Line, Map, Sector, Side, Thing
from ._meshes import Mesh, MeshPart, Solid
from ._nodes import Box, Child, Node, Nodes, Seg, Split, SplitCandidate, SplitCut, Subsector
from ._pictures import Image, Plot
from ._values import (
    Area, BuiltLumps, BuiltWad, ConvertedMap, CostlyViewpoint, Diagnostic, Finding, Loss, Lump, MapSummary, OpenSector,
    Point, Repair, RepairedMap, Report, Route, RouteStep, RouteStop, StoredNodes, Viewpoint,
)

__version__: str = _c.cleave_version().decode()

__all__ = [
    "NONE", "SUBSECTOR", "Area", "Array", "Box", "BuiltLumps", "BuiltWad", "Child", "CommandError", "ConvertedMap",
    "CostlyViewpoint", "Diagnostic", "Error", "File", "FileError", "Finding", "Image", "InputError", "Line", "Loss",
    "Lump", "Map", "MapSummary", "Mesh", "MeshPart", "NoSuchMap", "Node", "Nodes", "OpenSector", "OptionError", "Plot",
    "Point", "Repair", "RepairedMap", "Report", "Route", "RouteStep", "RouteStop", "Sector", "Seg", "Side", "Solid",
    "Split", "SplitCandidate", "SplitCut", "StoredNodes", "Subsector", "Thing", "Viewpoint", "build_glb", "build_lumps",
    "build_mesh", "build_nodes", "build_solid", "build_wad", "check", "check_file", "commands", "convert", "cut",
    "describe", "explain_split", "export_model", "export_solid", "find_route", "open", "plot", "render", "repair",
    "trace",
]
