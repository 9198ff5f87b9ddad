"""Checks under Wine what only the Windows programs do. The viewer needs a display, such as xvfb-run gives."""

import argparse
import contextlib
import json
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import termios
import time
import unittest
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("bench", "tests/viewer")]
import inputs  # noqa: E402
from drive_window import PATIENCE, Viewer, two_maps  # noqa: E402

AWKWARD = "Zamek żółty 城 🏰"
LONG = "\\".join(["long", *(f"{AWKWARD} {letter * 60}" for letter in "abcd")])
HELD = "another program, such as an editor, has it open"
INTERRUPTED = 130
options = argparse.Namespace()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def program(name: str) -> str:
    return "Z:" + str(options.windows / f"{name}.exe").replace("/", "\\")


def user() -> str:
    return str(options.prefix / "windows_user.exe")


class OnDriveC(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir=options.prefix / "drive_c")))
        self.whole = f"C:\\{self.folder.name}"

    def path(self, name: str) -> Path:
        return self.folder / name.replace("\\", "/")

    def put(self, name: str, content: bytes = two_maps()) -> Path:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content)
        return self.path(name)

    def put_iwad(self, name: str) -> None:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).symlink_to(options.iwad)

    def files(self) -> dict[Path, bytes]:
        return {file: file.read_bytes() for file in self.folder.rglob("*") if file.is_file()}

    def start(self, *words: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen(["wine", *words], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   encoding="utf-8")
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def wine(self, *words: str, **variables: str) -> Outcome:
        run = subprocess.run(["wine", *words], cwd=self.folder, env={**os.environ, **variables}, timeout=PATIENCE,
                             stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
        return Outcome(run.returncode, run.stdout, run.stderr)

    def cleave(self, *words: str, status: int = 0, **variables: str) -> Outcome:
        outcome = self.wine(program("cleave"), *words, **variables)
        self.assertEqual(outcome.status, status, outcome.err[-2000:])
        return outcome

    @contextlib.contextmanager
    def held(self, name: str, sharing: str) -> Iterator[None]:
        editor = self.start(user(), "hold", name, sharing)
        assert editor.stdout is not None
        self.assertEqual(editor.stdout.readline(), "held\n")
        yield
        editor.communicate(timeout=PATIENCE)


class Paths(OnDriveC):
    def use_project_in(self, folder: str, on_disk: str, log: str = "-all") -> str:
        """Reads and writes files, folders and settings there, and returns what was printed on stderr."""
        self.put(f"{on_disk}\\mod\\maps\\map01.wad")
        self.put(f"{on_disk}\\mod\\{AWKWARD}.txt", b"Read me.")
        self.put(f"{on_disk}\\cleave.toml", b'iwad = "art/mine.wad"\n[nodes]\nformat = "zgln"\n')
        self.put_iwad(f"{on_disk}\\art\\mine.wad")
        wad = self.put(f"{on_disk}\\a.wad")
        printed = "".join(self.cleave(*words, WINEDEBUG=log).err for words in (
            ["nodes", f"{folder}\\a.wad", f"{folder}\\mod"],
            ["nodes", f"{folder}\\*.wad", "-o", f"{folder}\\new\\built\\"],
            ["nodes", f"{folder}\\mod\\", "-o", f"{folder}\\new\\..\\copy\\"],
            ["mesh", f"{folder}\\a.wad", "--map", "MAP01", "-o", f"{folder}\\a.obj"],
            ["check", f"{folder}\\a.wad", "--write-baseline", f"{folder}\\known.txt"]))
        for built in (wad, *(wad.parent / name for name in ("new/built/a.wad", "mod/maps/map01.wad",
                                                            "copy/maps/map01.wad"))):
            self.assertIn(b"ZGLN", built.read_bytes())
        self.assertTrue((wad.parent / "copy" / f"{AWKWARD}.txt").exists())
        self.assertTrue((wad.parent / "a_textures" / "STARTAN2.png").exists())
        self.assertRegex((wad.parent / "known.txt").read_text(), r"(?m)^a\.wad\b")
        self.assertEqual(list(self.folder.rglob("*.tmp")), [])
        return printed

    def test_may_be_long_and_in_any_script(self) -> None:
        # Wine has no limit of 260 letters, so its log must show that each call got the prefix which lifts Windows'.
        log = self.use_project_in(LONG, LONG, log="-all,trace+file")
        calls = re.findall(r':trace:file:(\w+W) L"([^"]*long\\\\Zamek)', log)
        self.assertLessEqual({"CreateFileW", "FindFirstFileExW", "CreateDirectoryW", "ReplaceFileW"},
                             {name for name, _ in calls})
        self.assertEqual([call for call in calls if not call[1].startswith(r"\\\\?\\C:")], [])

    def test_may_be_on_a_share(self) -> None:
        server = options.prefix / "dosdevices/unc/server"
        server.mkdir(parents=True, exist_ok=True)
        (server / self.folder.name).symlink_to(self.folder)
        self.addCleanup(shutil.rmtree, server)
        self.use_project_in(f"\\\\server\\{self.folder.name}\\mine", "mine")

    def test_may_have_the_prefix_already(self) -> None:
        self.use_project_in(f"\\\\?\\{self.whole}\\mine", "mine")

    def test_may_start_with_a_slash(self) -> None:
        # Neither is a flag. Wine starts the first from Linux's root, and Windows from that of the current drive.
        self.cleave("info", str(self.put("a.wad")))
        self.cleave("info", f"\\{self.folder.name}/a.wad")

    def test_of_a_bare_drive_are_of_its_current_folder(self) -> None:
        wad = self.put("maps\\map01.wad")
        self.cleave("nodes", "C:", "--format", "zgln")
        self.assertIn(b"ZGLN", wad.read_bytes())

    def test_are_on_record_in_any_letter_case(self) -> None:
        self.put("a.wad")
        for wad, model in ("a.wad", "Castle.obj"), ("A.WAD", "castle.obj"):
            self.cleave("mesh", wad, "--map", "MAP01", "-o", model)
            self.cleave("check", wad, "--write-baseline", "known.txt")
        self.assertEqual(list(self.folder.rglob("*.bak")), [])
        self.assertNotIn("A.WAD", (self.folder / "known.txt").read_text())

    def test_name_one_file_in_any_letter_case(self) -> None:
        self.put("żółć.wad")
        self.put("a.wad")
        outcome = self.cleave("check", "a.wad", "--file", "żółć.wad", "--fix", "-o", f"{self.whole}\\ŻÓŁĆ.WAD",
                              status=2)
        self.assertIn("is an input", outcome.err)

    def test_from_an_archive_may_not_be_devices_or_differ_only_in_case(self) -> None:
        for names, refusal in ((["nul.txt"], "allows no"), (["CONOUT$"], "allows no"), (["a?b"], "allows no"),
                               (["ż.txt", "Ż.txt"], "one would be lost")):
            with zipfile.ZipFile(self.path("a.pk3"), "w") as archive:
                for name in ("maps/map01.wad", *names):
                    archive.writestr(name, two_maps())
            self.assertIn(refusal, self.cleave("nodes", "a.pk3", "-o", "out\\", status=2).err)
            self.assertEqual(os.listdir(self.folder), ["a.pk3"])

    def test_of_devices_are_written_but_not_read(self) -> None:
        self.put("a.wad")
        self.cleave("nodes", "a.wad", "-o", "NUL")
        self.assertIn("is a device", self.cleave("info", "CON", status=2).err)
        self.put("cleave.toml", b'iwad = "./CON"\n')
        self.assertIn("not an ordinary file", self.cleave("check", "a.wad", status=2).err)
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.wad", "cleave.toml"])


class Wildcards(OnDriveC):
    def matched(self, *patterns: str) -> list[str]:
        lines = self.cleave("check", *patterns, "--map", "MAP01", "--json").out.splitlines()
        return list(dict.fromkeys(json.loads(line)["file"] for line in lines))

    def test_give_the_inputs_in_order(self) -> None:
        for name in ("b.wad", "C.WAD", "a.wad", "Ż.wad", "a.wad_old", ".hidden.wad", "one\\x.wad", "two\\x.wad"):
            self.put(name)
        self.assertEqual(self.matched("*.wad"), ["a.wad", "b.wad", "C.WAD", "Ż.wad"])
        self.assertEqual(self.matched("*\\x.wa?", "ż*.*"), ["one\\x.wad", "two\\x.wad", "Ż.wad"])
        self.assertIn("no file matches *.pk3", self.cleave("check", "*.pk3", status=2).err)
        self.assertIn("takes one input, but 4 files match", self.cleave("mesh", "*.wad", "-o", "a.glb", status=2).err)

    def test_are_left_in_a_flag(self) -> None:
        self.put("a.wad")
        self.put("STARTAN3")
        self.cleave("mesh", "a.w*", "--map", "MAP01", "--no-texture", "STAR*", "-o", "a.obj")
        self.assertRegex(self.path("a.obj").read_text(), "BIGDOOR2")
        self.assertNotRegex(self.path("a.obj").read_text(), "STARTAN2")


class Editors(OnDriveC):
    def test_that_hold_a_file_stop_the_run_with_nothing_changed(self) -> None:
        self.put("a.wad")
        self.cleave("mesh", "a.wad", "--map", "MAP01", "-o", "a.obj")
        self.put("a.wad", two_maps("BROWN1"))
        before = self.files()
        with self.held("a.wad", "none"):
            self.assertIn(f"a.wad: cannot read: {HELD}", self.cleave("info", "a.wad", status=2).err)
        with self.held("a.wad", "rw"):
            self.cleave("info", "a.wad")
            self.assertIn(f"a.wad: cannot write: {HELD}", self.cleave("nodes", "a.wad", status=2).err)
        with self.held("a.obj", "rw"):
            self.assertIn(HELD, self.cleave("mesh", "a.wad", "--map", "MAP01", "-o", "a.obj", status=2).err)
        self.assertEqual(self.files(), before)
        self.cleave("mesh", "a.wad", "--map", "MAP01", "-o", "a.obj")
        self.assertIn("BROWN1", self.path("a.mtl").read_text())

    def test_may_take_a_file_that_is_partly_read(self) -> None:
        shutil.copyfile(options.iwad, self.path("a.wad"))
        run = self.start(program("cleave"), "nodes", "a.wad", "--target", "vanilla", "--threads", "1", "-o", "out\\")
        while not self.path("out").exists() and run.poll() is None:
            time.sleep(0.01)
        self.assertIsNone(run.poll())
        with self.held("a.wad", "none"):
            self.assertFalse(self.path("out\\a.wad").exists())


class Iwads(OnDriveC):
    def register(self, key: str, value: str, text: str) -> None:
        self.assertEqual(self.wine("reg", "add", key, "/v", value, "/d", text, "/f").status, 0)
        self.addCleanup(self.wine, "reg", "delete", key, "/f")

    def is_found(self, iwad: str, **variables: str) -> bool:
        # By name, since Wine shows this machine's own IWADs too.
        return self.wine(program("cleave"), "render", "a.wad", "--map", "MAP01", "--size", "32x20", "--iwad", iwad,
                         "-o", "a.png", **variables).status == 0

    def test_are_found_by_variables_and_in_the_stores(self) -> None:
        self.put("a.wad")
        self.put_iwad(f"{LONG}\\ONE.WAD")
        self.put_iwad(f"{AWKWARD}\\Plutonia\\TWO.WAD")
        self.put_iwad(f"{AWKWARD}\\steamapps\\common\\Doom 2\\base\\THREE.WAD")
        library = f"{self.whole}\\{AWKWARD}".replace("\\", "\\\\")
        self.put("steam\\config\\libraryfolders.vdf", f'"libraryfolders" {{ "1" {{ "path" "{library}" }} }}'.encode())
        self.assertFalse(self.is_found("two"))
        self.assertTrue(self.is_found("one", DOOMWADPATH=f"C:\\absent;{self.whole}\\{LONG}"))
        self.register(r"HKLM\Software\Wow6432Node\GOG.com\Games\1435848742", "PATH", f"{self.whole}\\{AWKWARD}")
        self.assertTrue(self.is_found("two"))
        self.register(r"HKCU\Software\Valve\Steam", "SteamPath", f"c:/{self.folder.name}/steam")
        self.assertTrue(self.is_found("three"))


class Console(OnDriveC):
    def watch(self, words: list[str], cue: Callable[[bytes], object] = bool, keys: bytes = b"",
              **variables: str) -> tuple[int, str]:
        """Runs in a console, and types `keys` on cue. Returns the status, and what was shown."""
        terminal, side = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, side)
        termios.tcsetwinsize(side, (50, 400))
        modes = termios.tcgetattr(side)
        modes[0] &= ~termios.ICRNL  # Wine does this only once a program reads, and Enter may come sooner
        termios.tcsetattr(side, termios.TCSANOW, modes)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        process = subprocess.Popen(["setsid", "--ctty", "--wait", "wine", *words], cwd=self.folder, env=environment,
                                   stdin=side, stdout=side, stderr=side)
        self.enterContext(process)
        self.addCleanup(process.kill)
        shown, deadline = b"", time.monotonic() + PATIENCE
        while True:
            has_ended = process.poll() is not None
            if select.select([terminal], [], [], 0.1 if has_ended else 0.002)[0]:
                shown += os.read(terminal, 1 << 16)
            elif has_ended:
                return process.returncode, shown.decode()
            if keys and cue(shown):
                os.write(terminal, keys)
                keys = b""
            self.assertLess(time.monotonic(), deadline, shown)

    def in_shell(self, line: str) -> list[str]:
        return [user(), "shell", f'"{program("cleave")}" {line}']

    def test_gets_colours_and_any_script_unless_told_otherwise(self) -> None:
        self.put("żółć.wad")
        status, shown = self.watch(self.in_shell("check *.wad absent.wad"))
        self.assertEqual(status, 2)
        self.assertIn("żółć.wad", shown)
        self.assertIn("[1;31merror:", shown)
        self.assertIn("[1;33mwarning:", shown)
        self.assertNotIn("[1;31m", self.watch(self.in_shell("info absent.wad"), NO_COLOR="1")[1])
        self.assertNotIn("\x1b", self.cleave("info", "absent.wad", status=2).err)

    def test_is_shared_with_the_viewer(self) -> None:
        status, shown = self.watch(self.in_shell("view absent.wad"))
        self.assertEqual(status, 2)
        self.assertIn("absent.wad: cannot read", shown)

    def test_shows_progress_and_is_left_as_it_was_by_ctrl_c(self) -> None:
        self.put_iwad("doom2.wad")
        slow = self.in_shell("nodes doom2.wad --target vanilla --threads 1 -o out.wad")
        self.assertEqual(self.watch(slow, lambda shown: re.search(rb"nodes:.{1,9}\d%", shown), b"\x03")[0], INTERRUPTED)
        self.assertEqual(os.listdir(self.folder), ["doom2.wad"])

    def test_stays_open_after_a_double_click(self) -> None:
        self.assertIn("Press Enter", self.watch([program("cleave")], lambda shown: b"Enter" in shown, b"\r")[1])
        self.assertNotIn("Enter", self.watch(self.in_shell(""))[1])

    def test_ctrl_c_clears_unfinished_files_away(self) -> None:
        with zipfile.ZipFile(self.path("a.pk3"), "w") as archive:
            archive.writestr("maps/map01.wad", two_maps())
            for number in range(5000):
                archive.writestr(f"notes/{number}.txt", "Read me.")
        unpack = self.in_shell("nodes a.pk3 -o out/")
        self.assertEqual(self.watch(unpack, lambda _: any(self.folder.glob("out/*/*.tmp")), b"\x03")[0], INTERRUPTED)
        self.assertEqual(os.listdir(self.folder), ["a.pk3"])


class Viewing(OnDriveC):
    def act(self, *words: str) -> str:
        outcome = self.wine(user(), *words)
        self.assertEqual(outcome.status, 0, outcome.err)
        return outcome.out

    def test_follows_saves_and_drops(self) -> None:
        wad = self.put(f"{LONG}\\a.wad")
        self.path("short").symlink_to(wad.parent)
        self.put("broken.wad", b"PWAD")
        self.put("other.wad", inputs.pwad([(b"MAP07", b""), *inputs.read_lumps(two_maps())[1:3]]))
        self.put_iwad("doom2.wad")
        process = self.start(program("cleave"), "view", f"{LONG}\\a.wad", "--map", "MAP02", "--size", "320x200",
                             "--json", "--quiet")
        viewer = Viewer(process)
        viewer.expect("loaded", map="MAP02")
        with self.held("short\\a.wad", "none"):
            wad.write_bytes(two_maps("BROWN1"))
        viewer.expect("reloaded", map="MAP02")
        self.act("drop", "broken.wad")
        self.assertIn("broken.wad", viewer.expect("failed", map="MAP02")["text"])
        self.act("drop", "other.wad")
        viewer.expect("loaded", map="MAP07")
        self.put("other.wad")
        viewer.expect("failed", map="MAP07")
        self.act("close")
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_passes_on_its_failure(self) -> None:
        self.assertIn(f"{AWKWARD}\\: cannot read", self.cleave("view", f"{AWKWARD}\\", status=2).err)

    def test_speaks_in_a_box_when_explorer_has_started_it(self) -> None:
        self.put("broken.wad", b"PWAD")
        for dropped, text in (("", "drop its WAD"), ("broken.wad", "broken.wad: ")):
            explorer = self.start(user(), "explorer", f'"{program("cleave-view")}" {dropped}')
            self.assertIn(text, self.act("dismiss"))
            self.assertEqual(explorer.wait(PATIENCE), 2)

    def test_opens_what_is_dropped_on_its_program(self) -> None:
        self.put("a.wad")
        self.put_iwad("doom2.wad")
        explorer = self.start(user(), "explorer", f'"{program("cleave-view")}" {self.whole}\\a.wad')
        self.act("close")
        self.assertEqual(explorer.wait(PATIENCE), 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in ("windows", "iwad"):
        parser.add_argument(path, type=lambda word: Path(word).resolve())
    parser.add_argument("tests", nargs="*")
    parser.parse_args(namespace=options)
    options.prefix = options.windows / "wine"
    os.environ.update(WINEPREFIX=str(options.prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8", DOOMWADDIR="", DOOMWADPATH="",
                      WINEDLLOVERRIDES="mscoree,mshtml=")
    # A Wine that is still running may have another display.
    options.prefix.mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--wait"], timeout=PATIENCE)
    subprocess.run(["x86_64-w64-mingw32-gcc-posix", "-Wall", "-Wextra", "-Werror", "-o", user(),
                    Path(__file__).with_name("windows_user.c")], check=True)
    # Wine's own processes start with its first program, and would keep that one's pipes open.
    with subprocess.Popen(["wine", user(), "log-in"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as first:
        assert first.stdout is not None
        first.stdout.readline()
        result = unittest.main(argv=[sys.argv[0], *options.tests], exit=False).result
    return 0 if result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
