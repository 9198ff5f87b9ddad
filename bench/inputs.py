"""Makes a benchmark's input from the bytes of an IWAD."""

import struct

Lump = tuple[bytes, bytes]

HEADER = struct.Struct("<4sii")
ENTRY = struct.Struct("<ii8s")
SOURCE_LUMPS = (b"THINGS", b"LINEDEFS", b"SIDEDEFS", b"VERTEXES", b"SECTORS")
BUILT_LUMPS = (b"SEGS", b"SSECTORS", b"NODES", b"REJECT", b"BLOCKMAP")


def read_lumps(wad: bytes) -> list[Lump]:
    _, count, start = HEADER.unpack_from(wad)
    entries = ENTRY.iter_unpack(wad[start:start + count * ENTRY.size])
    return [(name.split(b"\0")[0], wad[offset:offset + size]) for offset, size, name in entries]


def pwad(lumps: list[Lump]) -> bytes:
    entries = []
    end = HEADER.size
    for name, data in lumps:
        entries.append(ENTRY.pack(end, len(data), name))
        end += len(data)
    return b"".join([HEADER.pack(b"PWAD", len(lumps), end), *(data for _, data in lumps), *entries])


def whole(iwad: bytes) -> bytes:
    return iwad


def bare_maps(iwad: bytes) -> bytes:
    """The maps alone, with their built lumps emptied, as an editor hands them to a node builder."""
    lumps = read_lumps(iwad)
    kept = []
    for index, (name, data) in enumerate(lumps):
        if name == b"THINGS":
            kept.append(lumps[index - 1])
        if name in SOURCE_LUMPS + BUILT_LUMPS:
            kept.append((name, data if name in SOURCE_LUMPS else b""))
    return pwad(kept)
