"""Makes a benchmark's input from the bytes of an IWAD."""

import math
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


def quoted(name: bytes) -> str:
    return '"' + name.split(b"\0")[0].decode("ascii") + '"'


def block(kind: str, **fields: object) -> str:
    return kind + "\n{\n" + "".join(f"{key} = {value};\n" for key, value in fields.items()) + "}\n"


def tiled_map12(iwad: bytes, copies: int, degrees: float) -> bytes:
    """One UDMF map that repeats MAP12 on a grid, turned and rounded to three decimals as an editor would save it."""
    lumps = read_lumps(iwad)
    start = [name for name, _ in lumps].index(b"MAP12")
    level = dict(lumps[start:start + 11])
    lines = list(struct.iter_unpack("<7H", level[b"LINEDEFS"]))
    sides = list(struct.iter_unpack("<2h8s8s8sH", level[b"SIDEDEFS"]))
    sectors = list(struct.iter_unpack("<2h8s8s3h", level[b"SECTORS"]))
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    points = [complex(x, y) * turn for x, y in struct.iter_unpack("<2h", level[b"VERTEXES"])]
    width, height = (max(axis) - min(axis) for axis in ([p.real for p in points], [p.imag for p in points]))
    pitch, columns = math.ceil(max(width, height)) + 64, math.ceil(math.sqrt(copies))

    blocks = ['namespace = "zdoom";\n']
    for copy in range(copies):
        shift = pitch * complex(copy % columns - columns // 2, copy // columns - columns // 2)
        blocks += [block("vertex", x=f"{(p + shift).real:.3f}", y=f"{(p + shift).imag:.3f}") for p in points]
        for v1, v2, _, _, _, front, back in lines:
            rest = {"blocking": "true"} if back == 0xFFFF else {"sideback": str(back + copy * len(sides))}
            blocks.append(block("linedef", v1=v1 + copy * len(points), v2=v2 + copy * len(points),
                                sidefront=front + copy * len(sides), **rest))
        blocks += [block("sidedef", sector=sector + copy * len(sectors), offsetx=x, offsety=y, texturetop=quoted(top),
                         texturebottom=quoted(bottom), texturemiddle=quoted(middle))
                   for x, y, top, bottom, middle, sector in sides]
        blocks += [block("sector", heightfloor=floor, heightceiling=ceiling, texturefloor=quoted(below),
                         textureceiling=quoted(above), lightlevel=light)
                   for floor, ceiling, below, above, light, _, _ in sectors]
    return pwad([(b"MAP01", b""), (b"TEXTMAP", "\n".join(blocks).encode("ascii")), (b"ENDMAP", b"")])
