"""Drives the viewer's real window with xdotool. It needs a display of its own, such as xvfb-run gives.

usage: drive_window.py CLEAVE IWAD
"""

import json
import os
import queue
import struct
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

Event = dict[str, Any]
PATIENCE = 60  # seconds; only a failure waits so long
WEST, DOOR, EAST = range(3)
DOOR_AT, RADIUS = 128, 16
OPEN_DOOR, EXIT_SWITCH = 1, 11


def corridor(wall: str = "STARTAN2") -> bytes:
    """Two rooms in a row with a door between them, and an exit at the far end. One step lacks its texture."""
    stops = [0, DOOR_AT, DOOR_AT + 16, DOOR_AT + 144]
    text = ['namespace = "doom";',
            "thing { x = 48; y = 64; type = 1; skill1 = true; skill2 = true; skill3 = true; single = true; }"]
    text += [f"vertex {{ x = {x}; y = {y}; }}" for x in stops for y in (0, 128)]
    text += [f'sector {{ heightfloor = {floor}; heightceiling = {ceiling}; texturefloor = "FLOOR4_8"; '
             'textureceiling = "CEIL3_5"; lightlevel = 192; }' for floor, ceiling in ((0, 128), (0, 0), (-8, 128))]
    sides: list[str] = []

    def side(sector: int, part: str, texture: str) -> int:
        sides.append(f'sidedef {{ sector = {sector}; texture{part} = "{texture}"; }}')
        return len(sides) - 1

    def line(start: int, end: int, front: int, more: str) -> None:
        text.append(f"linedef {{ v1 = {start}; v2 = {end}; sidefront = {front}; {more} }}")

    for sector in (WEST, DOOR, EAST):
        line(2 * sector + 1, 2 * sector + 3, side(sector, "middle", wall), "blocking = true;")
        line(2 * sector + 2, 2 * sector, side(sector, "middle", wall), "blocking = true;")
    line(0, 1, side(WEST, "middle", wall), "blocking = true;")
    line(7, 6, side(EAST, "middle", wall), f"blocking = true; special = {EXIT_SWITCH};")
    for start, end, room in ((3, 2, WEST), (4, 5, EAST)):
        line(start, end, side(room, "top", "BIGDOOR2"),
             f"sideback = {side(DOOR, 'top', '-')}; twosided = true; special = {OPEN_DOOR};")
    return "\n".join(text + sides).encode()


def two_maps(wall: str = "STARTAN2") -> bytes:
    body, directory = b"", b""
    for marker in (b"MAP01", b"MAP02"):
        for name, data in ((marker, b""), (b"TEXTMAP", corridor(wall)), (b"ENDMAP", b"")):
            directory += struct.pack("<ii8s", 12 + len(body), len(data), name)
            body += data
    return struct.pack("<4sii", b"PWAD", len(directory) // 16, 12 + len(body)) + body + directory


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], stdout=subprocess.PIPE, text=True, timeout=PATIENCE, check=True).stdout


class Viewer:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.events: queue.Queue[Event] = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        for line in self.process.stdout or []:
            self.events.put(json.loads(line))
        self.events.put({"event": "ended"})

    def expect(self, name: str, **fields: object) -> Event:
        passed = []
        while "ended" not in passed:
            try:
                event = self.events.get(timeout=PATIENCE)
            except queue.Empty:
                break
            if event["event"] == name and fields.items() <= event.items():
                return event
            passed.append(event["event"])
        sys.exit(f"FAILED: there was no event {name} {fields}, only {passed}")

    def press(self, keys: str, name: str, **fields: object) -> Event:
        xdotool("key", *keys.split())
        return self.expect(name, **fields)

    def walk_until_stopped(self, sector: int) -> Event:
        xdotool("keydown", "w")
        event = self.expect("stopped", sector=sector)
        xdotool("keyup", "w")
        return event

    def screenshot(self, folder: Path) -> bytes:
        return (folder / str(self.press("F12", "screenshot")["file"])).read_bytes()


def place(event: Event) -> list[int]:
    return [round(event[part]) for part in ("x", "y", "degrees")]


def play(viewer: Viewer, wad: Path) -> None:
    viewer.expect("menu", on=True)
    window = xdotool("search", "--sync", "--onlyvisible", "--name", "^cleave$").split()[0]
    xdotool("windowfocus", "--sync", window)
    viewer.expect("focus", on=True)
    assert place(viewer.press("Return Return", "loaded", map="MAP01")) == [48, 64, 0]

    assert DOOR_AT - 2 * RADIUS < viewer.walk_until_stopped(WEST)["x"] <= DOOR_AT - RADIUS, "the shut door blocks"
    viewer.press("F4", "target", texture="BIGDOOR2")
    xdotool("key", "e")
    at_exit = viewer.walk_until_stopped(EAST)

    viewer.press("Tab", "automap", on=True)
    assert viewer.screenshot(wad.parent).startswith(b"\x89PNG")
    viewer.press("Tab", "automap", on=False)

    saved = wad.with_suffix(".tmp")
    saved.write_bytes(two_maps("BROWN1"))
    saved.replace(wad)
    reloaded = viewer.expect("reloaded")
    assert abs(reloaded["x"] - at_exit["x"]) < RADIUS and reloaded["sector"] == EAST, "a reload keeps the camera"
    viewer.press("F4 F4", "target", texture="BROWN1")

    # In place, so that whatever still points into the file would be pulled away.
    wad.write_bytes(two_maps()[:100])
    assert wad.name in viewer.expect("failed")["text"]
    viewer.press("F4 F4", "target", texture="BROWN1")
    viewer.press("F2", "software", on=True)
    viewer.screenshot(wad.parent)
    viewer.press("F2", "software", on=False)
    wad.write_bytes(two_maps("STONE2"))
    viewer.expect("reloaded")
    viewer.press("F4 F4", "target", texture="STONE2")

    viewer.press("e", "exit", next="MAP02")
    start = viewer.expect("loaded", map="MAP02")
    xdotool("mousemove_relative", "1", "0", "mousemove_relative", "80", "0")
    assert 180 < viewer.press("F4", "names")["degrees"] % 360, "the mouse turns to the right"
    assert place(viewer.press("F3", "finding")) != place(start), "a finding is gone to"
    xdotool("windowsize", window, "400", "240")
    viewer.expect("resized", width=400, height=240)

    viewer.press("Escape Escape", "menu", on=True)
    viewer.press("End Return", "quit")
    assert viewer.process.wait(PATIENCE) == 0


def work_without_display(command: list[str], folder: Path) -> None:
    bare = {"HOME": str(folder)}
    refused = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert refused.returncode == 2 and "no display" in refused.stderr, refused
    subprocess.run([*command, "--screenshot", folder / "bare.png"], env=bare, timeout=PATIENCE, check=True)
    assert struct.unpack(">2i", (folder / "bare.png").read_bytes()[16:24]) == (320, 200)


def main() -> None:
    cleave, iwad = (os.path.abspath(path) for path in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as name:
        wad = Path(name) / "corridor.wad"
        wad.write_bytes(two_maps())
        command = [cleave, "view", str(wad), "--iwad", iwad, "--size", "320x200", "--quiet"]
        work_without_display(command, wad.parent)
        environment = os.environ | {"XDG_DATA_HOME": name, "SDL_VIDEODRIVER": "x11"}
        with subprocess.Popen([*command, "--json"], cwd=name, env=environment, stdout=subprocess.PIPE,
                              text=True) as process:
            try:
                play(Viewer(process), wad)
            finally:
                process.kill()
    print("The viewer passed")


if __name__ == "__main__":
    main()
