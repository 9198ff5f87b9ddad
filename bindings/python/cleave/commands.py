# Written by keywords.py from the library's options. Do not edit it: run ./dev keywords.
"""The command line's commands. Each writes the same files, prints nothing, and returns a Report.

An input is a path, bytes or a File. An option that is None has its value from the project's cleave.toml, or else its
default. A command goes on past an input or a map that fails, and then raises CommandError.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Optional, Union

from . import _dispatch
from ._calls import Progress
from ._dispatch import Input
from ._options import Bytes, Source, StrPath
from ._values import OpenSector, Report

__all__ = ["nodes", "mesh", "check", "laser", "render", "view", "map", "trace", "convert", "info"]


def nodes(
    source: Input,
    *more: Input,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: Optional[StrPath] = None,
    format: Optional[Literal[
        "auto", "vanilla", "deep", "xnod", "znod", "xgln", "xgl2", "xgl3", "zgln", "zgl2", "zgl3"
    ]] = None,
    gl: Optional[Literal["keep", "none", "v2", "v5"]] = None,
    reject: Optional[Literal["auto", "keep", "zero", "empty", "sight"]] = None,
    effort: Optional[Literal["normal", "small"]] = None,
    target: Optional[Literal["any", "vanilla"]] = None,
    no_blockmap: Optional[bool] = None,
    ignore_tags: Optional[bool] = None,
    ignore_polyobjects: Optional[bool] = None,
    only_stale: Optional[bool] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Build the BSP nodes, blockmap and REJECT of each map.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        *more: More inputs.
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: Where to write; a folder for several inputs (default: over the input).
        format: The node format; auto takes the most widely loaded one that holds the map (default: auto).
        gl: glBSP's GL_ lumps; keep builds them anew for a map that has them (default: keep).
        reject: The REJECT table: the old one unless the map has changed, the old one if it fits, zeros, none, or one
            from lines of sight (default: auto).
        effort: With small, search far longer for a tree with fewer segs (default: normal).
        target: With vanilla, search at length for the tree and the blockmap that fit the original engine best (default:
            any).
        no_blockmap: Leave BLOCKMAP empty, for a port that makes its own.
        ignore_tags: Ignore the line tags from 900 and the specials 1080 to 1086.
        ignore_polyobjects: Let partitions cross polyobjects' start cells.
        only_stale: Build only the maps whose nodes are absent or stale.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("nodes", locals())


def mesh(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: StrPath,
    format: Optional[Literal["glb", "gltf", "obj", "stl", "3mf"]] = None,
    doors: Optional[Literal["shut", "open"]] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    units: Optional[Literal["metres", "doom"]] = None,
    tricks: Optional[Union[bool, Literal["on", "off"]]] = None,
    things: Optional[Literal["sprites", "markers", "none"]] = None,
    skill: Optional[Union[int, Literal[1, 2, 3, 4, 5, "all"]]] = None,
    flat_sprites: Optional[bool] = None,
    no_camera: Optional[bool] = None,
    movers: Optional[bool] = None,
    no_ceilings: Optional[bool] = None,
    no_sky: Optional[bool] = None,
    no_texture: Optional[Union[str, Iterable[str]]] = None,
    sky_dome: Optional[bool] = None,
    objects: Optional[Literal["level", "sector", "surface"]] = None,
    collision: Optional[bool] = None,
    lit: Optional[bool] = None,
    full_bright: Optional[bool] = None,
    power_of_two: Optional[bool] = None,
    max_texture_size: Optional[int] = None,
    max_texture_aspect: Optional[int] = None,
    width: Optional[float] = None,
    wall: Optional[float] = None,
    base: Optional[float] = None,
    wall_height: Optional[float] = None,
    height_scale: Optional[float] = None,
    style: Optional[Literal["walls", "block"]] = None,
    all_rooms: Optional[bool] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Make textured 3D models of maps.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: One model, in the format of its extension, or a folder or a .zip for one of each map.
        format: Of the models in a folder or a ZIP (default: glb).
        doors: As the level starts, or open to walk through (default: shut).
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        units: For GLB, glTF and OBJ: Metres, 1.2 times taller as the game looks, or the map's own units (default:
            metres).
        tricks: For GLB, glTF and OBJ: Imitate renderer tricks and work round errors, or give the literal geometry
            (default: on).
        things: For GLB, glTF and OBJ: What stands for monsters and items (default: sprites).
        skill: For GLB, glTF and OBJ: The things of one player's game at this skill, or all in the map (default: 3).
        flat_sprites: For GLB, glTF and OBJ: One rectangle for a sprite, not two that cross.
        no_camera: For GLB, glTF and OBJ: Leave out the camera at the player's start.
        movers: For GLB, glTF and OBJ: Doors, lifts, crushers, stairs and floors as nodes with animations.
        no_ceilings: For GLB, glTF and OBJ: Leave out ceilings.
        no_sky: For GLB, glTF and OBJ: Leave out the faces that show the sky.
        no_texture: For GLB, glTF and OBJ: Leave out the faces with these textures, such as MIDBARS3,LITE*.
        sky_dome: For GLB, glTF and OBJ: The sky as a sphere around the level, in place of its faces.
        objects: For GLB, glTF and OBJ: One object for the level, for each sector or for each surface (default: level).
        collision: For GLB, glTF and OBJ: End the names of solid objects in -col, for Godot.
        lit: For GLB, glTF and OBJ: Materials that take light, and normals.
        full_bright: For GLB, glTF and OBJ: Leave the sectors' light out of the vertex colours.
        power_of_two: For GLB, glTF and OBJ: Stretch textures to sides that are powers of two.
        max_texture_size: For GLB, glTF and OBJ: The longest side of a texture; implies `power_of_two`; from 1 to 4096.
        max_texture_aspect: For GLB, glTF and OBJ: The most that one side may be times the other; implies
            `power_of_two`; from 1 to 4096.
        width: For STL and 3MF: Size from west to east (default: the longer side is 200); from 10 to 10000 mm.
        wall: For STL and 3MF: Least thickness of a wall; from 0 to 100 mm (default: 0.8).
        base: For STL and 3MF: Thickness under the lowest floor; from 0.1 to 1000 mm (default: 2).
        wall_height: For STL and 3MF: Height above the floor (default: 96 map units); from 0.1 to 1000 mm.
        height_scale: For STL and 3MF: Stretch of heights (default: the game's 1.2); from 0.01 to 100.
        style: For STL and 3MF: Walls on a plate, or rooms carved into a block (default: walls).
        all_rooms: For STL and 3MF: Keep rooms that a player cannot reach or see.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("mesh", locals())


def check(
    source: Input,
    *more: Input,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    target: Optional[Literal["any", "vanilla", "limit-removing", "boom", "zdoom"]] = None,
    pedantic: Optional[bool] = None,
    views: Optional[bool] = None,
    nodes: Optional[Literal["stored", "build"]] = None,
    ignore: Optional[Union[str, Iterable[str]]] = None,
    fatal: Optional[Union[str, Iterable[str]]] = None,
    report: Optional[StrPath] = None,
    fix: Optional[bool] = None,
    output: Optional[StrPath] = None,
    baseline: Optional[Source] = None,
    write_baseline: Optional[StrPath] = None,
    annotations: Optional[bool] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Find the errors and renderer tricks in maps.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        *more: More inputs.
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        target: Also check what this engine can load and knows (default: any).
        pedantic: Also report matters of taste, such as unused textures.
        views: Also search every view for halls of mirrors and, with `target` vanilla, overflows.
        nodes: The tree that views walk; one is built if the stored one is not sound (default: stored).
        ignore: Leave out these codes, or every `warning` or `trick`.
        fatal: Count these codes, or every `warning` or `trick`, as errors.
        report: Write a page with the findings marked on a plan.
        fix: Make the safe repairs, rebuild the nodes, and report what remains.
        output: Where `fix` writes; it may be the input. A folder for several inputs.
        baseline: Leave out the findings that this file accepts.
        write_baseline: Accept all the findings, and record them in this file.
        annotations: Print the findings as annotations for GitHub Actions.
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("check", locals())


def laser(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: StrPath,
    heights: Optional[Union[str, Iterable[float]]] = None,
    layers: Optional[int] = None,
    bands: Optional[Literal["error", "area", "count"]] = None,
    damaging: Optional[bool] = None,
    style: Optional[Literal["carved", "relief"]] = None,
    plate: Optional[Literal["rectangle", "outline"]] = None,
    rooms: Optional[Literal["all", "seen", "reached"]] = None,
    crop: Optional[Union[str, tuple[float, float, float, float]]] = None,
    engrave: Optional[Literal["sectors", "steps", "none"]] = None,
    width: Optional[float] = None,
    margin: Optional[float] = None,
    thickness: Optional[float] = None,
    least_width: Optional[float] = None,
    least_part: Optional[float] = None,
    pins: Optional[int] = None,
    pin_diameter: Optional[float] = None,
    labels: Optional[Union[bool, Literal["on", "off"]]] = None,
    hollow: Optional[bool] = None,
    rim: Optional[float] = None,
    exact: Optional[bool] = None,
    sheet: Optional[Union[str, tuple[float, float]]] = None,
    kerf: Optional[float] = None,
    gap: Optional[float] = None,
    sheet_margin: Optional[float] = None,
    keep_grain: Optional[bool] = None,
    preset: Optional[Literal["lightburn", "glowforge", "xtool", "epilog", "ponoko"]] = None,
    colours: Optional[Union[str, tuple[str, str, str]]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Make a map into a stack of laser-cut layers.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: The folder for the drawings, or a ZIP of them.
        heights: The highest floor of each band, as in `heights`=-24,0,40.
        layers: How many layers of wood, the walls included; from 1 to 64.
        bands: Choose the bands by least height error, equal area or equal sector count (default: error).
        damaging: Give damaging floors the bottom layer to themselves.
        style: Rooms carved into a block, or the floors alone (default: carved).
        plate: The shape of the whole (default: rectangle).
        rooms: Keep every room, or those that a player can see into, or get to (default: seen).
        crop: Take this box of the level, in map units.
        engrave: Engrave every sector border within a band, or only where the floor changes height (default: sectors).
        width: The model's size from west to east; from 10 to 5000 mm.
        margin: From the rooms to the plate's edge; from 1 to 500 mm (default: 8).
        thickness: Of a sheet, as measured; from 0.1 to 50 mm (default: 3).
        least_width: Thinner wood is made this wide; from 0 to 10 mm (default: 1).
        least_part: Shorter parts are engraved instead of cut; from 0 to 100 mm (default: 4).
        pins: Alignment pins through each layer; from 0 to 16 (default: 3).
        pin_diameter: Of the dowels, as measured; from 0.5 to 25 mm (default: 3).
        labels: Score each part's label where it is hidden (default: on).
        hollow: Cut out the wood that the next layer hides.
        rim: What `hollow` leaves to glue on; from 3 to 100 mm (default: 6).
        exact: Alter no shape: no kerf, insets, pins, labels, hollows, thickening or dropping.
        sheet: The size of a sheet in millimetres (default: 600x300).
        kerf: The width that the beam burns away; from 0 to 2 mm (default: 0.2).
        gap: Between parts (default: half the thickness, plus the kerf); from 0.1 to 50 mm.
        sheet_margin: From the parts to a sheet's edge; from 0 to 500 mm (default: 5).
        keep_grain: Never turn a part across the grain.
        preset: The colours and line width that this cutter expects (default: lightburn).
        colours: Your own for engrave, position and cut: 000000,0000ff,ff0000.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("laser", locals())


def render(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: StrPath,
    at: Optional[Union[str, tuple[float, float, float]]] = None,
    size: Optional[Union[str, tuple[float, float]]] = None,
    pitch: Optional[float] = None,
    eye: Optional[float] = None,
    stretch: Optional[bool] = None,
    things: Optional[Literal["all", "no-monsters", "none"]] = None,
    skill: Optional[int] = None,
    open: Optional[Union[str, Iterable[Union[int, OpenSector]]]] = None,
    fov: Optional[float] = None,
    nodes: Optional[Literal["build", "stored"]] = None,
    unclaimed: Optional[str] = None,
    paint: Optional[Literal["textures", "visplanes", "subsectors", "drawsegs"]] = None,
    steps: Optional[int] = None,
    time: Optional[int] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Draw a view as the game does, and count what it costs.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: One picture, or a folder for one of each map.
        at: Where to stand and face: 0 is east, 90 north (default: the start).
        size: In pixels (default: 1280x800).
        pitch: Look up, or down if it is negative; from -80 to 80 (default: 0).
        eye: The eye's height above the floor (default: the player's); from -1000000 to 1000000.
        stretch: Make the world 1.2 times taller, as the game's pixels did.
        things: Which to draw (default: all).
        skill: Whose things to draw; from 1 to 5 (default: 3).
        open: Move these as play does: 12,15 or all; 12:FLOOR:CEILING gives heights.
        fov: From the left edge to the right; from 1 to 179 (default: 90).
        nodes: The tree to walk (default: build).
        unclaimed: A colour for pixels that nothing draws: halls of mirrors.
        paint: The art, or a colour for each of these (default: textures).
        steps: Show the frame being drawn, in up to this many numbered pictures; from 1 to 9999.
        time: Time this many frames, turning a full circle; from 1 to 100000.
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("render", locals())


def view(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    at: Optional[Union[str, tuple[float, float, float]]] = None,
    size: Optional[Union[str, tuple[float, float]]] = None,
    pitch: Optional[float] = None,
    eye: Optional[float] = None,
    stretch: Optional[bool] = None,
    things: Optional[Literal["all", "no-monsters", "none"]] = None,
    skill: Optional[int] = None,
    fov: Optional[float] = None,
    time: Optional[int] = None,
    lighting: Optional[Literal["palette", "filtered"]] = None,
    fly: Optional[bool] = None,
    fullscreen: Optional[bool] = None,
    screenshot: Optional[StrPath] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
) -> list[dict[str, Any]]:
    """Walk through a level, which reloads whenever it is saved. It waits for the window to close.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        at: Where to stand and face: 0 is east, 90 north (default: the start).
        size: In pixels (default: 1280x800).
        pitch: Look up, or down if it is negative; from -80 to 80 (default: 0).
        eye: The eye's height above the floor (default: the player's); from -1000000 to 1000000.
        stretch: Make the world 1.2 times taller, as the game's pixels did.
        things: Which to draw (default: all).
        skill: Whose things to draw; from 1 to 5 (default: 3).
        fov: From the left edge to the right (default: 90, or as last set); from 1 to 179.
        time: Time this many frames, turning a full circle; from 1 to 100000.
        lighting: The game's shading, or smooth textures in full colour (default: palette).
        fly: Start flying, which passes through walls.
        fullscreen: Fill the screen.
        screenshot: Save one frame and exit; this needs no display.
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
    """
    return _dispatch.view(locals())


def map(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: StrPath,
    show: Optional[Literal[
        "automap", "sectors", "heights", "floors", "subsectors", "bsp", "blockmap", "visplanes", "drawsegs", "openings",
        "solid-segs", "sprites", "unclaimed", "route"
    ]] = None,
    things: Optional[Literal["none", "all"]] = None,
    size: Optional[int] = None,
    crop: Optional[Union[str, tuple[float, float, float, float]]] = None,
    whole: Optional[bool] = None,
    nodes: Optional[Literal["build", "stored"]] = None,
    grid: Optional[int] = None,
    directions: Optional[int] = None,
    unmoved: Optional[bool] = None,
    skill: Optional[int] = None,
    iwad: Optional[Source] = None,
    file: Optional[Union[Source, Iterable[Source]]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Draw a plan of a map.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: The picture.
        show: What to draw (default: automap).
        things: Whether to mark the things (default: none).
        size: Pixels along the plan's longer side (default: to suit the level); from 100 to 8000.
        crop: Only this part of the level.
        whole: The level's whole extent, and not just what a player can reach or see.
        nodes: The tree to show or walk (default: build).
        grid: Map units between the places of a heat map; from 1 to 1024 (default: 32).
        directions: Views from each of them; from 1 to 360 (default: 8).
        unmoved: Count views only with doors, lifts and floors as the level starts.
        skill: The skill on which to find the route; from 1 to 5 (default: 3).
        iwad: The game's art (default: an IWAD from the usual places).
        file: More art, loaded after the IWAD.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("map", locals())


def trace(
    source: Input,
    *,
    output: StrPath,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    compat: Optional[bool] = None,
    draw: Optional[bool] = None,
    png: Optional[bool] = None,
    game: Optional[Literal["auto", "wolf", "spear", "noah"]] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Trace Wolfenstein 3D and Noah's Ark levels into segs and BSP trees.

    Args:
        source: MAPHEAD, GAMEMAPS or MAPTEMP, or their folder.
        output: The folder for map00.bin, map01.bin and so on, or a ZIP of them.
        map: Only these levels: slots from 0, as 3 or 0-9,12, or names, where MAP01 is slot 0.
        compat: Write MAPTRACE's exact bytes, and do not search for a better tree.
        draw: Draw each step as SVG in DIR/mapNN, with an index.html that explains them.
        png: As `draw`, with the pictures as PNG.
        game: The game that the levels are for; auto detects it from the files' names (default: auto).
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("trace", locals())


def convert(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    output: StrPath,
    to: Optional[Literal["doom", "hexen", "udmf"]] = None,
    iwad: Optional[Source] = None,
    sprites: Optional[bool] = None,
    renumber: Optional[bool] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """Convert maps between Doom format, Hexen format and UDMF, or tile maps to a WAD.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        output: Where to write.
        to: The map format to write (default: udmf, and doom for tile maps).
        iwad: The maps' game, or the Doom II to play tile maps with (default: the usual places).
        sprites: Tile maps: keep the objects' pictures; Chocolate Doom then needs -merge.
        renumber: Tile maps: name the chosen levels from MAP01.
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("convert", locals())


def info(
    source: Input,
    *,
    map: Optional[Union[str, int, Iterable[Union[str, int]]]] = None,
    game: Optional[Literal["auto", "doom", "doom2", "heretic", "hexen", "strife", "wolf", "spear", "noah"]] = None,
    palette: Optional[Source] = None,
    settings: Optional[StrPath] = None,
    no_settings: Optional[bool] = None,
    to_memory: Optional[bool] = None,
    no_iwad_search: Optional[bool] = None,
    in_memory: Optional[Mapping[Any, Bytes]] = None,
    threads: int = 0,
    progress: Optional[Progress] = None,
) -> Report:
    """List the maps with their format, game, counts, bounds and stored nodes.

    Args:
        source: A WAD, a PK3 or ZIP, a folder, or tile maps (GAMEMAPS or MAPTEMP).
        map: Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9.
        game: The game that the maps are for; auto detects it from the files (default: auto).
        palette: Tile maps: the VSWAP's colours (default: plain colours).
        settings: The project's settings (default: cleave.toml in the input's folder or above).
        no_settings: Read no settings file.
        to_memory: Return the files, and write none.
        no_iwad_search: Use no IWAD but the one that is named.
        in_memory: Files by path, such as those of a tile set. Every path is looked for among these first.
        threads: How many to use; 0 is one for each core.
        progress: Called with the fraction that is done. If it raises, the work stops.
    """
    return _dispatch.run("info", locals())
