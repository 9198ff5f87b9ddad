"""What is timed. A new benchmark is a new row of CASES."""

from collections.abc import Callable
from dataclasses import dataclass

import inputs


@dataclass(frozen=True)
class Case:
    """In the two command lines, {input} is the prepared WAD and {output} a path with no extension."""

    name: str
    title: str
    iwad: str
    prepare: Callable[[bytes], bytes]
    cleave: str
    zdbsp: str


VANILLA = "nodes {input} -o {output}.wad --format vanilla --reject zero"
GL = "nodes {input} -o {output}.wad --format xgln --reject zero"
MESH = "mesh {input} -o {output}/"
ZDBSP_VANILLA = "-R -o {output}.wad {input}"
ZDBSP_GL = "-R -x -X -o {output}.wad {input}"

CASES = [
    Case("vanilla", "Freedoom 2, vanilla nodes", "freedoom2.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("vanilla-1", "Freedoom 2, vanilla nodes, one thread", "freedoom2.wad", inputs.bare_maps,
         VANILLA + " --threads 1", ZDBSP_VANILLA),
    Case("gl", "Freedoom 2, GL nodes", "freedoom2.wad", inputs.bare_maps, GL, ZDBSP_GL),
    Case("gl-1", "Freedoom 2, GL nodes, one thread", "freedoom2.wad", inputs.bare_maps, GL + " --threads 1", ZDBSP_GL),
    Case("freedoom1", "Freedoom 1, vanilla nodes", "freedoom1.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("freedm", "FreeDM, vanilla nodes", "freedm.wad", inputs.bare_maps, VANILLA, ZDBSP_VANILLA),
    Case("whole", "Freedoom 2 with its art copied, vanilla nodes", "freedoom2.wad", inputs.whole, VANILLA,
         ZDBSP_VANILLA),
    Case("mesh", "Freedoom 2 to GLB files (zdbsp: GL nodes only)", "freedoom2.wad", inputs.whole, MESH, ZDBSP_GL),
]
