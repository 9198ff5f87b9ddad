"""Checks that Chocolate Doom stops at the limits of play just where `cleave check` says that it will.

usage: play_limits.py CLEAVE
"""

import json
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

IWAD = "/usr/share/games/doom/freedoom2.wad"
ENGINE = "/usr/games/chocolate-doom"
FIRE, USE, SAVE = 1, 2, 130  # a demo's buttons
TAG, NO_SIDE = 7, -1
SIZE = 1024

Point = tuple[int, int]


class Room:
    """A square room. The player faces its west wall, and is near enough to use it."""

    def __init__(self, special: int = 0, start: int = 32) -> None:
        self.vertices: dict[Point, int] = {}
        self.lines: list[bytes] = []
        self.sides: list[bytes] = []
        self.sectors: list[bytes] = []
        self.things = [struct.pack("<5h", start, SIZE // 2, 180, 1, 7)]
        self.sector(0)
        for index, (one, other) in enumerate(square(0, 0, SIZE)):
            self.line(one, other, 0, None, special if index == 0 else 0)

    def sector(self, floor: int, tag: int = 0, special: int = 0) -> int:
        self.sectors.append(struct.pack("<2h8s8s3h", floor, 128, b"FLAT1", b"FLAT1", 160, special, tag))
        return len(self.sectors) - 1

    def line(self, one: Point, other: Point, front: int, back: int | None, special: int = 0) -> None:
        ends = [self.vertices.setdefault(point, len(self.vertices)) for point in (one, other)]
        first = len(self.sides)
        for sector in [front] if back is None else [front, back]:
            middle = b"STONE" if back is None else b"-"
            self.sides.append(struct.pack("<2h8s8s8sh", 0, 0, b"STONE", b"SW1STONE", middle, sector))
        flags, second = (1, NO_SIDE) if back is None else (4, first + 1)
        self.lines.append(struct.pack("<7h", *ends, flags, special, TAG if special else 0, first, second))

    def island(self, floor: int, tag: int = 0, special: int = 0) -> None:
        sector = self.sector(floor, tag, special)
        for one, other in square(600 + sector % 8 * 48, 64 + sector // 8 * 48, 32):
            self.line(one, other, sector, 0)

    def wad(self) -> bytes:
        vertices = [struct.pack("<2h", *point) for point in self.vertices]
        lumps: dict[bytes, list[bytes]] = {b"MAP01": [], b"THINGS": self.things, b"LINEDEFS": self.lines,
                                           b"SIDEDEFS": self.sides, b"VERTEXES": vertices, b"SECTORS": self.sectors}
        body = directory = b""
        for name, records in lumps.items():
            directory += struct.pack("<ii8s", 12 + len(body), sum(map(len, records)), name)
            body += b"".join(records)
        return struct.pack("<4sii", b"PWAD", len(lumps), 12 + len(body)) + body + directory


def square(x: int, y: int, size: int) -> list[tuple[Point, Point]]:
    corners = [(x, y), (x, y + size), (x + size, y + size), (x + size, y)]
    return list(zip(corners, corners[1:] + corners[:1]))


def lifts(count: int) -> Room:
    room = Room(62)
    for _ in range(count):
        room.island(16, TAG)
    return room


def adjoining_floors(count: int) -> Room:
    """Each neighbour is higher than the last, as the crash needs."""
    room = Room(18)
    rising = room.sector(0, TAG)
    edge = [(600, 16 + 32 * index) for index in range(count + 1)]
    for index, (one, other) in enumerate(zip(edge, edge[1:])):
        step, tip = room.sector(1 + index), (584, one[1] + 16)
        room.line(one, other, rising, step)
        room.line(one, tip, step, 0)
        room.line(tip, other, step, 0)
    room.line(edge[-1], (700, 400), rising, 0)
    room.line((700, 400), edge[0], rising, 0)
    return room


def switches(count: int) -> Room:
    room = Room(start=400)
    room.island(0, TAG)
    for index in range(count):
        room.line((64 + 16 * index, 64), (64 + 16 * index, SIZE - 64), 0, 0, 46)
    return room


def savegame(size: int) -> Room:
    """Padding leaves sizes 4 apart. Two sectors more and a line less make the next."""
    room = Room()
    for special in 1, 8, 10, 17:
        room.island(0, special=special)
    room.things += [struct.pack("<5h", 200 + index % 40 * 8, 200 + index // 40 * 8, 0, 34, 7) for index in range(1100)]
    steps = (size - 180_222) // 4
    for _ in range(513 + 2 * steps):
        room.sector(0)
    for index in range(11 - steps):
        room.line((700 + 8 * index, 900), (700 + 8 * index, 932), 0, 0)
    return room


@dataclass
class Limit:
    draw: Callable[[int], Room]
    counts: tuple[int, int]  # the most that the engine survives, and the next
    button: int
    message: str  # the engine's
    kind: str = "error"  # of the finding


LIMITS = [
    Limit(lifts, (30, 31), USE, "no more plats"),
    Limit(adjoining_floors, (22, 23), USE, "more than 22 adjoining sectors"),
    Limit(switches, (16, 17), FIRE, "no button slots left"),
    Limit(savegame, (180_222, 180_226), SAVE, "Savegame buffer overrun", "warning"),
]


def demo(button: int) -> bytes:
    """The button is pressed once the pistol is up."""
    buttons = [0] * 20 + [button] + [0] * 10
    return bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]) + b"".join(bytes([0, 0, 0, b]) for b in buttons) + b"\x80"


def agrees(cleave: str, limit: Limit, count: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"HOME": folder, "XDG_DATA_HOME": folder, "SDL_VIDEODRIVER": "dummy",
                            "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}

        def run(*command: str) -> str:
            return subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT, encoding="latin-1", timeout=60).stdout

        Path(folder, "drawn.wad").write_bytes(limit.draw(count).wad())
        Path(folder, "demo.lmp").write_bytes(demo(limit.button))
        run(cleave, "nodes", "drawn.wad", "-o", "map.wad")
        report = run(cleave, "check", "map.wad", "--iwad", IWAD, "--target", "vanilla", "--json")
        log = run(ENGINE, "-iwad", IWAD, "-file", "map.wad", "-timedemo", "demo.lmp", "-nosound", "-nogui", "-nodraw")
    findings = [json.loads(line) for line in report.splitlines() if line.startswith("{")]
    told = [each["message"] for each in findings if (each["code"], each["kind"]) == ("engine-limit", limit.kind)]
    if count == limit.counts[0]:
        is_right = not told and "gametics" in log
    else:
        is_right = len(told) == 1 and f" {count} " in told[0] and limit.message in log
    last_words = [line for line in log.splitlines() if "gametics" in line or limit.message in line] or log
    verdict = "" if is_right else f"FAILED: check says {told}\n"
    sys.stdout.write(f"{limit.draw.__name__} {count}: {last_words}\n{verdict}")
    return is_right


def main() -> int:
    cleave = str(Path(sys.argv[1]).resolve())
    cases = [(limit, count) for limit in LIMITS for count in limit.counts]
    # Side by side, since the engine sleeps as it starts.
    with ThreadPoolExecutor(len(cases)) as pool:
        return 0 if all(list(pool.map(lambda case: agrees(cleave, *case), cases))) else 1


if __name__ == "__main__":
    sys.exit(main())
