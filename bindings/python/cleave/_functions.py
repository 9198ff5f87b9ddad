# Written by keywords.py from the library's options. Do not edit it: run ./dev keywords.
"""The functions on one map."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Optional, Union

from ._calls import Progress, file_of, files_of
from ._dispatch import call, findings_of, value_of, value_with_lumps, wad_of
from ._file import File
from ._map import Map
from ._meshes import Mesh, Solid, mesh_of, solid_of
from ._nodes import Nodes, Split, nodes_of
from ._options import Bytes, Source, StrPath
from ._pictures import Image, Plot, image_of, plot_of
from ._values import BuiltLumps, BuiltWad, ConvertedMap, Finding, MapSummary, OpenSector, RepairedMap, Route


def open(
    source: Source,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"] = "auto",
    palette: Optional[Source] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    no_iwad_search: bool = False,
    read_at_once: bool = False,
    art_only: bool = False,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> File:
    """Open a WAD, a PK3, a folder, or any file of a Wolfenstein 3D tile set.

    Args:
        source: A path, or the bytes of a WAD or a PK3.
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files.
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        no_iwad_search: Use no IWAD but the one that is named.
        read_at_once: Read all of each file now, so that it may be changed later.
        art_only: Accept a file that has no maps.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return File(dict(locals()))


def describe(
    map: Map,
    *,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> MapSummary:
    """Give a map's format, counts, bounds and stored nodes.

    Args:
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_of(MapSummary, call("describe", "map", locals()))


def build_nodes(
    map: Map,
    *,
    minisegs: bool = False,
    effort: Literal["normal", "small"] = "normal",
    ignore_tags: bool = False,
    ignore_polyobjects: bool = False,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Nodes:
    """Build a map's BSP tree, as arrays.

    Args:
        minisegs: GL nodes: each subsector is a closed clockwise loop.
        effort: With small, search far longer for a tree with fewer segs.
        ignore_tags: Ignore the line tags from 900 and the specials 1080 to 1086.
        ignore_polyobjects: Let partitions cross polyobjects' start cells.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return nodes_of(call("build_nodes", "map", locals()))


def explain_split(
    map: Map,
    node: int,
    *,
    minisegs: bool = False,
    effort: Literal["normal", "small"] = "normal",
    ignore_tags: bool = False,
    ignore_polyobjects: bool = False,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Split:
    """Tell what one node of a map's BSP tree divides, and why its line won.

    Args:
        node: Its index in the nodes that build_nodes gives for the same options; from 0 to 4294967295.
        minisegs: GL nodes: each subsector is a closed clockwise loop.
        effort: With small, search far longer for a tree with fewer segs.
        ignore_tags: Ignore the line tags from 900 and the specials 1080 to 1086.
        ignore_polyobjects: Let partitions cross polyobjects' start cells.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_of(Split, call("explain_split", "map", locals()))


def build_lumps(
    map: Map,
    *,
    format: Literal["auto", "vanilla", "deep", "xnod", "znod", "xgln", "xgl2", "xgl3", "zgln", "zgl2", "zgl3"] = "auto",
    gl: Literal["keep", "none", "v2", "v5"] = "keep",
    reject: Literal["auto", "keep", "zero", "empty", "sight"] = "auto",
    effort: Literal["normal", "small"] = "normal",
    target: Literal["any", "vanilla"] = "any",
    no_blockmap: bool = False,
    ignore_tags: bool = False,
    ignore_polyobjects: bool = False,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> BuiltLumps:
    """Give all of a map's lumps, with new nodes, blockmap and REJECT.

    Args:
        format: The node format; auto takes the most widely loaded one that holds the map.
        gl: glBSP's GL_ lumps; keep builds them anew for a map that has them.
        reject: The REJECT table: the old one unless the map has changed, the old one if it fits, zeros, none, or one
            from lines of sight.
        effort: With small, search far longer for a tree with fewer segs.
        target: With vanilla, search at length for the tree and the blockmap that fit the original engine best.
        no_blockmap: Leave BLOCKMAP empty, for a port that makes its own.
        ignore_tags: Ignore the line tags from 900 and the specials 1080 to 1086.
        ignore_polyobjects: Let partitions cross polyobjects' start cells.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_with_lumps(BuiltLumps, call("build_lumps", "map", locals()))


def build_wad(
    source: Union[Map, File],
    *,
    format: Literal["auto", "vanilla", "deep", "xnod", "znod", "xgln", "xgl2", "xgl3", "zgln", "zgl2", "zgl3"] = "auto",
    gl: Literal["keep", "none", "v2", "v5"] = "keep",
    reject: Literal["auto", "keep", "zero", "empty", "sight"] = "auto",
    effort: Literal["normal", "small"] = "normal",
    target: Literal["any", "vanilla"] = "any",
    no_blockmap: bool = False,
    ignore_tags: bool = False,
    ignore_polyobjects: bool = False,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> BuiltWad:
    """Make a WAD of one map, or of a whole file, with new nodes, blockmap and REJECT.

    Args:
        format: The node format; auto takes the most widely loaded one that holds the map.
        gl: glBSP's GL_ lumps; keep builds them anew for a map that has them.
        reject: The REJECT table: the old one unless the map has changed, the old one if it fits, zeros, none, or one
            from lines of sight.
        effort: With small, search far longer for a tree with fewer segs.
        target: With vanilla, search at length for the tree and the blockmap that fit the original engine best.
        no_blockmap: Leave BLOCKMAP empty, for a port that makes its own.
        ignore_tags: Ignore the line tags from 900 and the specials 1080 to 1086.
        ignore_polyobjects: Let partitions cross polyobjects' start cells.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return wad_of(call("build_wad", "source", locals()))


def check(
    map: Map,
    *,
    target: Literal["any", "vanilla", "limit-removing", "boom", "zdoom"] = "any",
    pedantic: bool = False,
    views: bool = False,
    nodes: Literal["stored", "build"] = "stored",
    ignore: Optional[Union[str, Iterable[str]]] = None,
    fatal: Optional[Union[str, Iterable[str]]] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> list[Finding]:
    """List a map's errors, warnings and renderer tricks, the errors first.

    Args:
        target: Also check what this engine can load and knows.
        pedantic: Also report matters of taste, such as unused textures.
        views: Also search every view for halls of mirrors and, with `target` vanilla, overflows.
        nodes: The tree that views walk; one is built if the stored one is not sound.
        ignore: Leave out these codes, or every `warning` or `trick`.
        fatal: Count these codes, or every `warning` or `trick`, as errors.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return findings_of(call("check", "map", locals()))


def check_file(
    file: File,
    *,
    target: Literal["any", "vanilla", "limit-removing", "boom", "zdoom"] = "any",
    pedantic: bool = False,
    views: bool = False,
    nodes: Literal["stored", "build"] = "stored",
    ignore: Optional[Union[str, Iterable[str]]] = None,
    fatal: Optional[Union[str, Iterable[str]]] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> list[Finding]:
    """List what is wrong with a file and no one map: its art, its MAPINFO, and maps of one name.

    Args:
        target: Also check what this engine can load and knows.
        pedantic: Also report matters of taste, such as unused textures.
        views: Also search every view for halls of mirrors and, with `target` vanilla, overflows.
        nodes: The tree that views walk; one is built if the stored one is not sound.
        ignore: Leave out these codes, or every `warning` or `trick`.
        fatal: Count these codes, or every `warning` or `trick`, as errors.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return findings_of(call("check_file", "file", locals()))


def repair(
    map: Map,
    *,
    target: Literal["any", "vanilla", "limit-removing", "boom", "zdoom"] = "any",
    pedantic: bool = False,
    views: bool = False,
    nodes: Literal["stored", "build"] = "stored",
    ignore: Optional[Union[str, Iterable[str]]] = None,
    fatal: Optional[Union[str, Iterable[str]]] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> RepairedMap:
    """Make the safe repairs to a map, and give its lumps.

    Args:
        target: Also check what this engine can load and knows.
        pedantic: Also report matters of taste, such as unused textures.
        views: Also search every view for halls of mirrors and, with `target` vanilla, overflows.
        nodes: The tree that views walk; one is built if the stored one is not sound.
        ignore: Leave out these codes, or every `warning` or `trick`.
        fatal: Count these codes, or every `warning` or `trick`, as errors.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_with_lumps(RepairedMap, call("repair", "map", locals()))


def find_route(
    map: Map,
    *,
    skill: int = 3,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Route:
    """Find whether one player can finish a map, and by what way.

    Args:
        skill: The skill on which to find the route; from 1 to 5.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_of(Route, call("find_route", "map", locals()))


def build_mesh(
    map: Map,
    *,
    doors: Literal["shut", "open"] = "shut",
    units: Literal["metres", "doom"] = "metres",
    tricks: Union[bool, Literal["on", "off"]] = "on",
    things: Literal["sprites", "markers", "none"] = "sprites",
    skill: Union[int, Literal[1, 2, 3, 4, 5, "all"]] = 3,
    flat_sprites: bool = False,
    no_camera: bool = False,
    movers: bool = False,
    no_ceilings: bool = False,
    no_sky: bool = False,
    no_texture: Optional[Union[str, Iterable[str]]] = None,
    sky_dome: bool = False,
    objects: Literal["level", "sector", "surface"] = "level",
    collision: bool = False,
    lit: bool = False,
    full_bright: bool = False,
    power_of_two: bool = False,
    max_texture_size: Optional[int] = None,
    max_texture_aspect: Optional[int] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Mesh:
    """Give a map's floors, ceilings and walls as textured triangles.

    Args:
        doors: As the level starts, or open to walk through.
        units: Metres, 1.2 times taller as the game looks, or the map's own units.
        tricks: Imitate renderer tricks and work round errors, or give the literal geometry.
        things: What stands for monsters and items.
        skill: The things of one player's game at this skill, or all in the map.
        flat_sprites: One rectangle for a sprite, not two that cross.
        no_camera: Leave out the camera at the player's start.
        movers: Doors, lifts, crushers, stairs and floors as nodes with animations.
        no_ceilings: Leave out ceilings.
        no_sky: Leave out the faces that show the sky.
        no_texture: Leave out the faces with these textures, such as MIDBARS3,LITE*.
        sky_dome: The sky as a sphere around the level, in place of its faces.
        objects: One object for the level, for each sector or for each surface.
        collision: End the names of solid objects in -col, for Godot.
        lit: Materials that take light, and normals.
        full_bright: Leave the sectors' light out of the vertex colours.
        power_of_two: Stretch textures to sides that are powers of two.
        max_texture_size: The longest side of a texture; implies `power_of_two`; from 1 to 4096.
        max_texture_aspect: The most that one side may be times the other; implies `power_of_two`; from 1 to 4096.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return mesh_of(call("build_mesh", "map", locals()))


def build_glb(
    map: Map,
    *,
    doors: Literal["shut", "open"] = "shut",
    units: Literal["metres", "doom"] = "metres",
    tricks: Union[bool, Literal["on", "off"]] = "on",
    things: Literal["sprites", "markers", "none"] = "sprites",
    skill: Union[int, Literal[1, 2, 3, 4, 5, "all"]] = 3,
    flat_sprites: bool = False,
    no_camera: bool = False,
    movers: bool = False,
    no_ceilings: bool = False,
    no_sky: bool = False,
    no_texture: Optional[Union[str, Iterable[str]]] = None,
    sky_dome: bool = False,
    objects: Literal["level", "sector", "surface"] = "level",
    collision: bool = False,
    lit: bool = False,
    full_bright: bool = False,
    power_of_two: bool = False,
    max_texture_size: Optional[int] = None,
    max_texture_aspect: Optional[int] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> bytes:
    """Make a map's model as a binary glTF file, with its textures inside.

    Args:
        doors: As the level starts, or open to walk through.
        units: Metres, 1.2 times taller as the game looks, or the map's own units.
        tricks: Imitate renderer tricks and work round errors, or give the literal geometry.
        things: What stands for monsters and items.
        skill: The things of one player's game at this skill, or all in the map.
        flat_sprites: One rectangle for a sprite, not two that cross.
        no_camera: Leave out the camera at the player's start.
        movers: Doors, lifts, crushers, stairs and floors as nodes with animations.
        no_ceilings: Leave out ceilings.
        no_sky: Leave out the faces that show the sky.
        no_texture: Leave out the faces with these textures, such as MIDBARS3,LITE*.
        sky_dome: The sky as a sphere around the level, in place of its faces.
        objects: One object for the level, for each sector or for each surface.
        collision: End the names of solid objects in -col, for Godot.
        lit: Materials that take light, and normals.
        full_bright: Leave the sectors' light out of the vertex colours.
        power_of_two: Stretch textures to sides that are powers of two.
        max_texture_size: The longest side of a texture; implies `power_of_two`; from 1 to 4096.
        max_texture_aspect: The most that one side may be times the other; implies `power_of_two`; from 1 to 4096.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return file_of(call("build_glb", "map", locals()))


def export_model(
    map: Map,
    name: StrPath,
    *,
    doors: Literal["shut", "open"] = "shut",
    units: Literal["metres", "doom"] = "metres",
    tricks: Union[bool, Literal["on", "off"]] = "on",
    things: Literal["sprites", "markers", "none"] = "sprites",
    skill: Union[int, Literal[1, 2, 3, 4, 5, "all"]] = 3,
    flat_sprites: bool = False,
    no_camera: bool = False,
    movers: bool = False,
    no_ceilings: bool = False,
    no_sky: bool = False,
    no_texture: Optional[Union[str, Iterable[str]]] = None,
    sky_dome: bool = False,
    objects: Literal["level", "sector", "surface"] = "level",
    collision: bool = False,
    lit: bool = False,
    full_bright: bool = False,
    power_of_two: bool = False,
    max_texture_size: Optional[int] = None,
    max_texture_aspect: Optional[int] = None,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> dict[str, bytes]:
    """Make the files of a map's model; the model comes last.

    Args:
        name: The model's file name, which ends in .glb, .gltf or .obj.
        doors: As the level starts, or open to walk through.
        units: Metres, 1.2 times taller as the game looks, or the map's own units.
        tricks: Imitate renderer tricks and work round errors, or give the literal geometry.
        things: What stands for monsters and items.
        skill: The things of one player's game at this skill, or all in the map.
        flat_sprites: One rectangle for a sprite, not two that cross.
        no_camera: Leave out the camera at the player's start.
        movers: Doors, lifts, crushers, stairs and floors as nodes with animations.
        no_ceilings: Leave out ceilings.
        no_sky: Leave out the faces that show the sky.
        no_texture: Leave out the faces with these textures, such as MIDBARS3,LITE*.
        sky_dome: The sky as a sphere around the level, in place of its faces.
        objects: One object for the level, for each sector or for each surface.
        collision: End the names of solid objects in -col, for Godot.
        lit: Materials that take light, and normals.
        full_bright: Leave the sectors' light out of the vertex colours.
        power_of_two: Stretch textures to sides that are powers of two.
        max_texture_size: The longest side of a texture; implies `power_of_two`; from 1 to 4096.
        max_texture_aspect: The most that one side may be times the other; implies `power_of_two`; from 1 to 4096.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return files_of(call("export_model", "map", locals()))


def build_solid(
    map: Map,
    *,
    doors: Literal["shut", "open"] = "shut",
    width: Optional[float] = None,
    wall: float = 0.8,
    base: float = 2,
    wall_height: Optional[float] = None,
    height_scale: Optional[float] = None,
    style: Literal["walls", "block"] = "walls",
    all_rooms: bool = False,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Solid:
    """Give a map as a watertight solid, in millimetres.

    Args:
        doors: As the level starts, or open to walk through.
        width: Size from west to east (default: the longer side is 200); from 10 to 10000 mm.
        wall: Least thickness of a wall; from 0 to 100 mm.
        base: Thickness under the lowest floor; from 0.1 to 1000 mm.
        wall_height: Height above the floor (default: 96 map units); from 0.1 to 1000 mm.
        height_scale: Stretch of heights (default: the game's 1.2); from 0.01 to 100.
        style: Walls on a plate, or rooms carved into a block.
        all_rooms: Keep rooms that a player cannot reach or see.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return solid_of(call("build_solid", "map", locals()))


def export_solid(
    map: Map,
    *,
    format: Literal["stl", "3mf"] = "stl",
    doors: Literal["shut", "open"] = "shut",
    width: Optional[float] = None,
    wall: float = 0.8,
    base: float = 2,
    wall_height: Optional[float] = None,
    height_scale: Optional[float] = None,
    style: Literal["walls", "block"] = "walls",
    all_rooms: bool = False,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> bytes:
    """Make a map's solid as a file for a 3D printer.

    Args:
        format: Of the file.
        doors: As the level starts, or open to walk through.
        width: Size from west to east (default: the longer side is 200); from 10 to 10000 mm.
        wall: Least thickness of a wall; from 0 to 100 mm.
        base: Thickness under the lowest floor; from 0.1 to 1000 mm.
        wall_height: Height above the floor (default: 96 map units); from 0.1 to 1000 mm.
        height_scale: Stretch of heights (default: the game's 1.2); from 0.01 to 100.
        style: Walls on a plate, or rooms carved into a block.
        all_rooms: Keep rooms that a player cannot reach or see.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return file_of(call("export_solid", "map", locals()))


def render(
    map: Map,
    *,
    at: Optional[Union[str, tuple[float, float, float]]] = None,
    size: Union[str, tuple[float, float]] = "1280x800",
    pitch: float = 0,
    eye: Optional[float] = None,
    stretch: bool = False,
    things: Literal["all", "no-monsters", "none"] = "all",
    skill: int = 3,
    open: Optional[Union[str, Iterable[Union[int, OpenSector]]]] = None,
    fov: float = 90,
    nodes: Literal["build", "stored"] = "build",
    unclaimed: Optional[str] = None,
    paint: Literal["textures", "visplanes", "subsectors", "drawsegs"] = "textures",
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Image:
    """Draw a view of a map, as the engine does.

    Args:
        at: Where to stand and face: 0 is east, 90 north (default: the start).
        size: In pixels.
        pitch: Look up, or down if it is negative; from -80 to 80.
        eye: The eye's height above the floor (default: the player's); from -1000000 to 1000000.
        stretch: Make the world 1.2 times taller, as the game's pixels did.
        things: Which to draw.
        skill: Whose things to draw; from 1 to 5.
        open: Move these as play does: 12,15 or all; 12:FLOOR:CEILING gives heights.
        fov: From the left edge to the right; from 1 to 179.
        nodes: The tree to walk.
        unclaimed: A colour for pixels that nothing draws: halls of mirrors.
        paint: The art, or a colour for each of these.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return image_of(call("render", "map", locals()))


def plot(
    map: Map,
    *,
    format: Literal["svg", "png"] = "svg",
    show: Literal[
        "automap", "sectors", "heights", "floors", "subsectors", "bsp", "blockmap", "visplanes", "drawsegs", "openings",
        "solid-segs", "sprites", "unclaimed", "route"
    ] = "automap",
    things: Literal["none", "all"] = "none",
    size: Optional[int] = None,
    crop: Optional[Union[str, tuple[float, float, float, float]]] = None,
    whole: bool = False,
    nodes: Literal["build", "stored"] = "build",
    grid: int = 32,
    directions: int = 8,
    unmoved: bool = False,
    skill: int = 3,
    art: Optional[File] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Plot:
    """Draw a map from above: a plan, a route or a heat map.

    Args:
        format: Of the picture.
        show: What to draw.
        things: Whether to mark the things.
        size: Pixels along the plan's longer side (default: to suit the level); from 100 to 8000.
        crop: Only this part of the level.
        whole: The level's whole extent, and not just what a player can reach or see.
        nodes: The tree to show or walk.
        grid: Map units between the places of a heat map; from 1 to 1024.
        directions: Views from each of them; from 1 to 360.
        unmoved: Count views only with doors, lifts and floors as the level starts.
        skill: The skill on which to find the route; from 1 to 5.
        art: Take the textures and definitions from this file and its IWAD.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return plot_of(call("plot", "map", locals()))


def cut(
    map: Map,
    *,
    heights: Optional[Union[str, Iterable[float]]] = None,
    layers: Optional[int] = None,
    bands: Literal["error", "area", "count"] = "error",
    damaging: bool = False,
    style: Literal["carved", "relief"] = "carved",
    plate: Literal["rectangle", "outline"] = "rectangle",
    rooms: Literal["all", "seen", "reached"] = "seen",
    crop: Optional[Union[str, tuple[float, float, float, float]]] = None,
    engrave: Literal["sectors", "steps", "none"] = "sectors",
    width: Optional[float] = None,
    margin: float = 8,
    thickness: float = 3,
    least_width: float = 1,
    least_part: float = 4,
    pins: int = 3,
    pin_diameter: float = 3,
    labels: Union[bool, Literal["on", "off"]] = "on",
    hollow: bool = False,
    rim: float = 6,
    exact: bool = False,
    sheet: Union[str, tuple[float, float]] = "600x300",
    kerf: float = 0.2,
    gap: Optional[float] = None,
    sheet_margin: float = 5,
    keep_grain: bool = False,
    preset: Literal["lightburn", "glowforge", "xtool", "epilog", "ponoko"] = "lightburn",
    colours: Optional[Union[str, tuple[str, str, str]]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> dict[str, bytes]:
    """Make a map's files for a laser cutter: the sheets, a preview and a guide.

    Args:
        heights: The highest floor of each band, as in `heights`=-24,0,40.
        layers: How many layers of wood, the walls included; from 1 to 64.
        bands: Choose the bands by least height error, equal area or equal sector count.
        damaging: Give damaging floors the bottom layer to themselves.
        style: Rooms carved into a block, or the floors alone.
        plate: The shape of the whole.
        rooms: Keep every room, or those that a player can see into, or get to.
        crop: Take this box of the level, in map units.
        engrave: Engrave every sector border within a band, or only where the floor changes height.
        width: The model's size from west to east; from 10 to 5000 mm.
        margin: From the rooms to the plate's edge; from 1 to 500 mm.
        thickness: Of a sheet, as measured; from 0.1 to 50 mm.
        least_width: Thinner wood is made this wide; from 0 to 10 mm.
        least_part: Shorter parts are engraved instead of cut; from 0 to 100 mm.
        pins: Alignment pins through each layer; from 0 to 16.
        pin_diameter: Of the dowels, as measured; from 0.5 to 25 mm.
        labels: Score each part's label where it is hidden.
        hollow: Cut out the wood that the next layer hides.
        rim: What `hollow` leaves to glue on; from 3 to 100 mm.
        exact: Alter no shape: no kerf, insets, pins, labels, hollows, thickening or dropping.
        sheet: The size of a sheet in millimetres.
        kerf: The width that the beam burns away; from 0 to 2 mm.
        gap: Between parts (default: half the thickness, plus the kerf); from 0.1 to 50 mm.
        sheet_margin: From the parts to a sheet's edge; from 0 to 500 mm.
        keep_grain: Never turn a part across the grain.
        preset: The colours and line width that this cutter expects.
        colours: Your own for engrave, position and cut: 000000,0000ff,ff0000.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return files_of(call("cut", "map", locals()))


def convert(
    map: Map,
    *,
    to: Literal["doom", "hexen", "udmf"] = "udmf",
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> ConvertedMap:
    """Give a map's lumps in another format, with new nodes.

    Args:
        to: The map format to write.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return value_with_lumps(ConvertedMap, call("convert", "map", locals()))


def trace(
    file: File,
    map: Union[str, int],
    *,
    compat: bool = False,
    draw: bool = False,
    png: bool = False,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> dict[str, bytes]:
    """Compile one level of a tile set into the SNES games' BSP file.

    Args:
        map: The level's name, or its slot from 0.
        compat: Write MAPTRACE's exact bytes, and do not search for a better tree.
        draw: Draw each step as SVG in DIR/mapNN, with an index.html that explains them.
        png: As `draw`, with the pictures as PNG.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return files_of(call("trace", "file", locals()))
