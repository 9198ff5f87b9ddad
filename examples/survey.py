"""Lists each map of a file with its tree and its errors, and saves a picture of where the first error shows."""

import sys

import cleave

try:
    with cleave.open(sys.argv[1]) as wad:
        for level in wad:
            tree = cleave.build_nodes(level)
            errors = [finding for finding in cleave.check(level) if finding.kind == "error"]
            print(f"{level.name}: {len(tree.segs)} segs, {len(errors)} errors")
            for error in [error for error in errors if error.view][:1]:
                picture = cleave.render(level, at=error.view, open=error.open, size=(640, 400), unclaimed="FF00FF")
                picture.save(f"{error.code}-{wad.map_names.index(level.name)}.png")
except cleave.Error as failure:
    sys.exit(str(failure))
