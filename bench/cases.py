"""What is timed. A new benchmark is a new row of CASES."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import inputs


@dataclass(frozen=True)
class Case:
    """In the command lines, {input} is the prepared WAD and {output} a path with no extension."""

    name: str
    title: str
    iwad: str
    prepare: Callable[[bytes], bytes]
    cleave: str
    zdbsp: str
    glbsp: str | None = None


VANILLA = "nodes {input} -o {output}.wad --format vanilla --reject zero"
GL = "nodes {input} -o {output}.wad --format xgln --reject zero"
UDMF = "nodes {input} -o {output}.wad --format xgl3"
MESH = "mesh {input} -o {output}/"
ZDBSP_VANILLA = "-R -o {output}.wad {input}"
ZDBSP_UDMF = "-X -o {output}.wad {input}"
ZDBSP_GL = "-R -x -X -o {output}.wad {input}"
# glBSP reads no UDMF, and builds GL nodes whether or not it builds the others.
GLBSP = "-q -noreject {input} -o {output}.wad"

CASES = [
    Case("vanilla", "Freedoom 2, vanilla nodes", "freedoom2.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("vanilla-1", "Freedoom 2, vanilla nodes, one thread", "freedoom2.wad", inputs.bare_maps,
         VANILLA + " --threads 1", ZDBSP_VANILLA),
    Case("gl", "Freedoom 2, GL nodes", "freedoom2.wad", inputs.bare_maps, GL, ZDBSP_GL),
    Case("both", "Freedoom 2, vanilla and GL_ lumps", "freedoom2.wad", inputs.bare_maps, VANILLA + " --gl v2",
         "-g " + ZDBSP_VANILLA, GLBSP),
    Case("gl-1", "Freedoom 2, GL nodes, one thread", "freedoom2.wad", inputs.bare_maps, GL + " --threads 1", ZDBSP_GL),
    Case("freedoom1", "Freedoom 1, vanilla nodes", "freedoom1.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("freedm", "FreeDM, vanilla nodes", "freedm.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("whole", "Freedoom 2 with its art copied, vanilla nodes", "freedoom2.wad", inputs.whole, VANILLA,
         ZDBSP_VANILLA),
    Case("default", "Freedoom 2 with its art copied, no flags", "freedoom2.wad", inputs.whole,
         "nodes {input} -o {output}.wad", "-o {output}.wad {input}"),
    Case("small", "Freedoom 2, vanilla nodes, --effort small", "freedoom2.wad", inputs.bare_maps,
         VANILLA + " --effort small", ZDBSP_VANILLA),
    Case("sight", "Freedoom 2, vanilla nodes, --reject sight (zdbsp: no REJECT)", "freedoom2.wad", inputs.bare_maps,
         VANILLA.replace("zero", "sight"), ZDBSP_VANILLA),
    Case("big", "MAP12 ten times in one UDMF map", "freedoom2.wad", partial(inputs.tiled_map12, copies=10, degrees=0),
         UDMF, ZDBSP_UDMF),
    Case("turned", "MAP12 three times, turned by 17 degrees", "freedoom2.wad",
         partial(inputs.tiled_map12, copies=3, degrees=17), UDMF, ZDBSP_UDMF),
    Case("check", "Checking Freedoom 2 (zdbsp: building it)", "freedoom2.wad", inputs.whole, "check {input}",
         ZDBSP_VANILLA),
    Case("views", "Checking Freedoom 2's views (zdbsp: building it)", "freedoom2.wad", inputs.whole,
         "check {input} --views --target vanilla", ZDBSP_VANILLA),
    Case("laser", "MAP12 to laser sheets (zdbsp: all of Freedoom 2)", "freedoom2.wad", inputs.whole,
         "laser {input} --map MAP12 -o {output}", ZDBSP_VANILLA),
    Case("heat", "MAP01's heat map (zdbsp: all of Freedoom 2)", "freedoom2.wad", inputs.whole,
         "map {input} --map MAP01 --show visplanes -o {output}.png", ZDBSP_VANILLA),
    Case("mesh", "Freedoom 2 to GLB files (zdbsp: GL nodes only)", "freedoom2.wad", inputs.whole, MESH, ZDBSP_GL),
]


def own_case(wad: Path) -> Case:
    """A file of the user's, as it stands."""
    return Case(wad.name, f"{wad.name}, GL nodes", str(wad.resolve()), inputs.whole,
                GL.replace("xgln", "xgl3"), ZDBSP_GL)
