"""Makes the files that the manual's commands name, from Freedoom and the tile samples."""

import shutil
import struct
import zipfile
from pathlib import Path

FREEDOOM = Path("/usr/share/games/doom/freedoom2.wad")
SAMPLES = Path(__file__).resolve().parents[1] / "wolf3d" / "samples"
LUMPS_IN_MAP = 10

Lump = tuple[bytes, bytes]


def read_lumps(path: Path) -> list[Lump]:
    wad = path.read_bytes()
    count, directory = struct.unpack_from("<ii", wad, 4)
    entries = struct.iter_unpack("<ii8s", wad[directory:directory + 16 * count])
    return [(name.split(b"\0")[0], wad[start:start + size]) for start, size, name in entries]


def pwad(lumps: list[Lump]) -> bytes:
    body = directory = b""
    for name, data in lumps:
        directory += struct.pack("<ii8s", 12 + len(body), len(data), name)
        body += data
    return struct.pack("<4sii", b"PWAD", len(lumps), 12 + len(body)) + body + directory


def make_example_files(folder: Path) -> None:
    lumps = read_lumps(FREEDOOM)
    names = [name for name, _ in lumps]

    def one_map(name: bytes) -> list[Lump]:
        marker = names.index(name)
        return lumps[marker:marker + 1 + LUMPS_IN_MAP]

    folder.mkdir()
    for name in "freedoom2.wad", "doom2.wad":
        shutil.copyfile(FREEDOOM, folder / name)
    (folder / "castle.wad").write_bytes(pwad(one_map(b"MAP01") + one_map(b"MAP03") + one_map(b"MAP07")))
    with zipfile.ZipFile(folder / "castle.pk3", "w", zipfile.ZIP_DEFLATED) as pk3:
        pk3.writestr("maps/MAP01.wad", pwad(one_map(b"MAP01")))
    (folder / "textures.wad").write_bytes(pwad([(b"FF_START", b""), lumps[names.index(b"FLAT1")], (b"FF_END", b"")]))

    for sample in (SAMPLES / "noah").iterdir():
        shutil.copyfile(sample, folder / sample.name)
    for sample in (SAMPLES / "wolf").iterdir():
        for extension in ".WL1", ".WL6":
            shutil.copyfile(sample, folder / (sample.stem + extension))
    shutil.copyfile(SAMPLES / "palette.pal", folder / "wolfpal.lmp")
