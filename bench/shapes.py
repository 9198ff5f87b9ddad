"""Draws maps of awkward shapes, at any size, as WADs."""

import argparse
import cmath
import math
import random
import struct
from collections.abc import Callable
from pathlib import Path

from inputs import Lump, block, pwad

REACH = 16000  # no two points are further apart on an axis than 16 bits can say
SOLID = -1
NO_SIDE = 0xFFFF
WALL, FLOOR, CEILING = "STARTAN2", "FLOOR4_8", "CEIL3_5"


def as_saved(point: complex) -> complex:
    """Editors write three decimals."""
    return complex(round(point.real, 3), round(point.imag, 3))


class Drawing:
    """Lines between sectors, each of which is no more than the height of its floor."""

    def __init__(self, start: complex) -> None:
        self.start = start
        self.floors = [0]
        self.vertices: dict[complex, int] = {}
        self.lines: list[tuple[int, int, int, int]] = []

    def sector(self, floor: int) -> int:
        self.floors.append(floor)
        return len(self.floors) - 1

    def line(self, start: complex, end: complex, right: int, left: int) -> None:
        v1, v2 = (self.vertices.setdefault(as_saved(point), len(self.vertices)) for point in (start, end))
        self.lines.append((v2, v1, left, right) if right == SOLID else (v1, v2, right, left))

    def loop(self, anticlockwise: list[complex], inside: int, outside: int) -> None:
        for start, end in zip(anticlockwise, anticlockwise[1:] + anticlockwise[:1]):
            self.line(start, end, outside, inside)

    def udmf(self) -> bytes:
        blocks = ['namespace = "zdoom";\n']
        blocks.append(block("thing", x=float(round(self.start.real)), y=float(round(self.start.imag)), type=1))
        blocks += [block("vertex", x=point.real, y=point.imag) for point in self.vertices]
        sides: list[str] = []
        for v1, v2, front, back in self.lines:
            rest = {"blocking": "true"} if back == SOLID else {"sideback": str(len(sides) + 1), "twosided": "true"}
            blocks.append(block("linedef", v1=v1, v2=v2, sidefront=len(sides), **rest))
            texture = {"texturemiddle" if back == SOLID else "texturebottom": f'"{WALL}"'}
            sides += [block("sidedef", sector=sector, **texture) for sector in (front, back) if sector != SOLID]
        blocks += sides + [block("sector", heightfloor=floor, heightceiling=256, texturefloor=f'"{FLOOR}"',
                                 textureceiling=f'"{CEILING}"', lightlevel=192) for floor in self.floors]
        return pwad([(b"MAP01", b""), (b"TEXTMAP", "\n".join(blocks).encode("ascii")), (b"ENDMAP", b"")])

    def doom(self) -> bytes:
        return pwad(self.doom_lumps("MAP01"))

    def doom_lumps(self, name: str) -> list[Lump]:
        """Lines share their sidedefs only where 16 bits could not number them otherwise."""
        shared = sum(1 + (back != SOLID) for _, _, _, back in self.lines) >= NO_SIDE
        sides: dict[tuple[int, bool, int], int] = {}
        lines = []
        for index, (v1, v2, front, back) in enumerate(self.lines):
            numbers = [NO_SIDE if sector == SOLID else sides.setdefault((sector, back == SOLID, 0 if shared else index),
                                                                        len(sides)) for sector in (front, back)]
            lines.append(struct.pack("<7H", v1, v2, 1 if back == SOLID else 4, 0, 0, *numbers))
        wall = WALL.encode()
        return [
            (name.encode(), b""),
            (b"THINGS", struct.pack("<5h", round(self.start.real), round(self.start.imag), 0, 1, 7)),
            (b"LINEDEFS", b"".join(lines)),
            (b"SIDEDEFS", b"".join(struct.pack("<2h8s8s8sH", 0, 0, b"-", b"-" if solid else wall,
                                               wall if solid else b"-", sector) for sector, solid, _ in sides)),
            (b"VERTEXES", b"".join(struct.pack("<2h", round(p.real), round(p.imag)) for p in self.vertices)),
            (b"SEGS", b""), (b"SSECTORS", b""), (b"NODES", b""),
            (b"SECTORS", b"".join(struct.pack("<2h8s8s3h", floor, 256, FLOOR.encode(), CEILING.encode(), 192, 0, 0)
                                  for floor in self.floors)),
            (b"REJECT", b""), (b"BLOCKMAP", b""),
        ]


def circle(radius: float, corners: int) -> list[complex]:
    return [cmath.rect(radius, math.tau * corner / corners) for corner in range(corners)]


def box(low: complex, size: complex) -> list[complex]:
    return [low, low + size.real, low + size, low + 1j * size.imag]


def radius_for(lines: int) -> float:
    """Grows with the root of the lines, so that the area grows as they do."""
    return min(REACH, 90 * math.sqrt(lines))


def hall(low: complex, size: complex) -> Drawing:
    """A room with a margin round this box."""
    drawing = Drawing(low - (32 + 32j))
    drawing.loop(box(low - (64 + 64j), size + (128 + 128j)), 0, SOLID)
    return drawing


def room(outline: list[complex], start: complex) -> Drawing:
    drawing = Drawing(start)
    drawing.loop(outline, 0, SOLID)
    return drawing


def round_room(lines: int) -> Drawing:
    return room(circle(radius_for(lines), lines), 0)


def round_pillar(lines: int) -> Drawing:
    radius = radius_for(lines)
    drawing = hall(-radius * (1 + 1j), 2 * radius * (1 + 1j))
    drawing.loop(circle(radius, lines), SOLID, 0)
    return drawing


def spiral(lines: int) -> Drawing:
    """One corridor, 64 wide, whose walls are about 128 long."""
    angles = [math.sqrt(16 * math.pi ** 2 + 4 * math.pi * step) for step in range(lines // 2)]
    inner, outer = ([cmath.rect(128 * angle / math.tau + out, angle) for angle in angles] for out in (0, 64))
    return room(outer + inner[::-1], (inner[1] + outer[1]) / 2)


def square_spiral(lines: int) -> Drawing:
    """One corridor of right angles, each leg longer than the last."""
    width = min(32, 4 * REACH // lines)
    inner, outer, corner = [], [], 0j
    for leg in range(lines // 2):
        heading = (1, 1j, -1, -1j)[leg % 4]
        inner.append(corner)
        outer.append(corner - width * heading * (1 + 1j))
        corner += heading * 2 * width * (leg // 2 + 1)
    return room(outer + inner[::-1], (inner[1] + outer[1]) / 2)


def checkerboard(lines: int) -> Drawing:
    """Every square is a sector, high and low by turns."""
    count = math.isqrt(lines // 2)
    corner = -32 * count * (1 + 1j)
    drawing = Drawing(corner + 32 + 32j)
    drawing.floors = [16 * ((x + y) % 2) for y in range(count) for x in range(count)]

    def square(x: int, y: int) -> int:
        return y * count + x if 0 <= x < count and 0 <= y < count else SOLID

    for a in range(count + 1):
        for b in range(count):
            drawing.line(corner + 64 * complex(a, b), corner + 64 * complex(a, b + 1), square(a, b), square(a - 1, b))
            drawing.line(corner + 64 * complex(b, a), corner + 64 * complex(b + 1, a), square(b, a - 1), square(b, a))
    return drawing


def solid_checkerboard(lines: int) -> Drawing:
    """The black squares are pillars that touch at their corners, and the white ones are all one sector."""
    count = math.isqrt(lines // 2)
    corner = -32 * count * (1 + 1j)
    drawing = hall(corner, -2 * corner)
    for y in range(count):
        for x in range(y % 2, count, 2):
            drawing.loop(box(corner + 64 * complex(x, y), 64 + 64j), SOLID, 0)
    return drawing


def grid_of_squares(lines: int, pitch: int, side: int, wander: int, raised: bool) -> Drawing:
    count = math.isqrt(lines // 4)
    corner = -(pitch * count // 2) * (1 + 1j)
    drawing, chance = hall(corner, -2 * corner), random.Random(1)
    for index in range(count * count):
        low = corner + pitch * complex(*divmod(index, count)) + complex(*(chance.randint(0, wander) for _ in "xy"))
        drawing.loop(box(low, side * (1 + 1j)), drawing.sector(16) if raised else SOLID, 0)
    return drawing


def turned_holes(lines: int) -> Drawing:
    """Square pillars, each turned its own way."""
    count = math.isqrt(lines // 4)
    corner = -64 * count * (1 + 1j)
    drawing, chance = hall(corner, -2 * corner), random.Random(1)
    for index in range(count * count):
        middle, turn = corner + 128 * complex(*divmod(index, count)) + 64 + 64j, cmath.rect(1, chance.random() * 2)
        drawing.loop([middle + turn * point for point in circle(40, 4)], SOLID, 0)
    return drawing


def row_of_holes(lines: int) -> Drawing:
    count = lines // 4
    drawing = hall(-(3 * count // 2), complex(3 * count, 64))
    for index in range(count):
        drawing.loop(box(3 * index - 3 * count // 2, 2 + 64j), SOLID, 0)
    return drawing


def comb(lines: int) -> Drawing:
    count = lines // 4
    left = -3 * count // 2
    teeth = [left + 3 * tooth + corner for tooth in range(count) for corner in (0, 512j, 2 + 512j, 2)]
    return room([left - 128j, teeth[-1] - 128j, *teeth[::-1]], -64j)


def rings(lines: int) -> Drawing:
    """Sectors of 32 sides, one inside another."""
    count = lines // 32
    drawing = Drawing(0)
    for ring in range(count):
        outside = drawing.sector(8 * ((ring + 1) % 4)) if ring + 1 < count else SOLID
        drawing.loop(circle(128 + ring * min(16, REACH // count), 32), ring, outside)
    return drawing


def star(lines: int) -> Drawing:
    """Long thin spokes."""
    points = circle(REACH, lines - lines % 2)
    return room([point / (1 + index % 2) for index, point in enumerate(points)], 0)


def fan(lines: int, hub: int) -> Drawing:
    """Long thin sectors of many heights, which meet at one point or round a hub of that radius."""
    count = lines // (3 if hub else 2)
    drawing, chance = Drawing(cmath.rect(REACH * 0.9, math.pi / count)), random.Random(1)
    drawing.floors = [chance.randrange(0, 200, 8) for _ in range(count)]
    inner, outer = circle(hub, count), circle(REACH, count)
    for index in range(count):
        drawing.line(inner[index], outer[index], (index - 1) % count, index)
    for index in range(count):
        drawing.line(outer[index - 1], outer[index], SOLID, (index - 1) % count)
    if hub:
        middle = drawing.sector(0)
        for index in range(count):
            drawing.line(inner[index - 1], inner[index], (index - 1) % count, middle)
    return drawing


# Each shape, and the number of lines at which it is measured.
SHAPES: dict[str, tuple[Callable[[int], Drawing], int]] = {
    "round": (round_room, 30000),
    "pillar": (round_pillar, 30000),
    "spiral": (spiral, 30000),
    "square-spiral": (square_spiral, 10000),
    "checkerboard": (checkerboard, 45000),
    "solid-checkerboard": (solid_checkerboard, 45000),
    "holes": (lambda lines: grid_of_squares(lines, 128, 64, 0, False), 40000),
    "platforms": (lambda lines: grid_of_squares(lines, 128, 64, 0, True), 40000),
    "scattered-holes": (lambda lines: grid_of_squares(lines, 192, 32, 150, False), 40000),
    "turned-holes": (turned_holes, 40000),
    "row-of-holes": (row_of_holes, 40000),
    "comb": (comb, 40000),
    "rings": (rings, 30000),
    "star": (star, 10000),
    "fan": (lambda lines: fan(lines, 0), 10000),
    "fan-with-hub": (lambda lines: fan(lines, 1024), 12000),
}


def small_maps(count: int) -> tuple[list[list[Lump]], Lump]:
    """Maps of one room, and a MAPINFO that leads from each to the next."""
    drawing = room(box(0, 256 + 256j), 128 + 128j)
    names = [f"MAP{number + 1:02}" for number in range(count)]
    info = "".join(f'map {name} "Room"\n{{\n  next = "{after}"\n  sky1 = "SKY1"\n  music = "D_RUNNIN"\n}}\n'
                   for name, after in zip(names, names[1:] + names[:1]))
    return [drawing.doom_lumps(name) for name in names], (b"MAPINFO", info.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("output", type=Path)
    parser.add_argument("--lines", type=int, help="about how many lines to draw")
    parser.add_argument("--udmf", action="store_true", help="write UDMF and not the Doom format")
    args = parser.parse_args()
    draw, lines = SHAPES[args.shape]
    drawing = draw(args.lines or lines)
    args.output.write_bytes(drawing.udmf() if args.udmf else drawing.doom())


if __name__ == "__main__":
    main()
