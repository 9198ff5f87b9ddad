"""Unpacks the ZIP for Windows, runs its programs under Wine beside the native ones, and compares what they write.

The viewer needs a display, such as xvfb-run gives.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "bench"))
import inputs  # noqa: E402

AWKWARD_NAME = "Zamek żółty 城 🏰"
IWAD = Path("/usr/share/games/doom/freedoom2.wad")
SYSTEM_LIBRARIES = {"advapi32", "bcrypt", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi",
                    "shell32", "user32", "version", "winmm"}
PACKED = ["cleave.exe", "cleave-zdbsp.exe", "cleave-view.exe", "cleave_c.dll", "include/cleave/cleave.h", "LICENSE",
          "docs/README.md", "editors/slade.cfg", "libraries/libsdl2.txt", "libraries/mingw-w64.txt"]

# An @ stands for a name that no code page holds. What is written in `out` is removed after each command.
COMMANDS = [
    "cleave nodes game.wad --format vanilla --threads 1 --json -o out/built.wad",
    "cleave nodes game.wad --format zgln --threads 4 --json -o out/built.wad",
    "cleave nodes game.wad --map MAP01-MAP04 --gl v5 --reject sight --effort small -o out/built.wad",
    "cleave nodes game.wad --map MAP03 --target vanilla -o out/built.wad",
    "cleave nodes turned.wad --format xnod",
    "cleave nodes packed.pk3 -o out/built.pk3",
    "cleave nodes packed.7z -o out/",
    "cleave nodes packed.pk3 -o @/",
    "cleave nodes @ --format xgl3",
    "cleave-zdbsp game.wad -o out/built.wad",
    "cleave-zdbsp -g -X turned.wad -o @.wad",
    "cleave-zdbsp -z @.wad -o @.wad",
    "cleave info @.wad --json",
    "cleave info tiles/GAMEMAPS.WL6",
    "cleave mesh game.wad --map MAP01 --movers --sky-dome --json -o out/model.glb",
    "cleave mesh packed.pk3 --iwad game.wad --format obj -o out/",
    "cleave mesh game.wad --map MAP01 -o out/solid.3mf",
    "cleave mesh tiles/GAMEMAPS.WL6 --palette palette.pal --map 0 -o out/tiles.gltf",
    "cleave check game.wad --map MAP01-MAP03 --target vanilla --views --json --report out/report.html",
    "cleave check turned.wad --iwad game.wad --fix -o out/fixed.wad",
    "cleave laser game.wad --map MAP01 --json -o out/",
    "cleave render turned.wad --iwad game.wad --json -o out/view.png",
    "cleave map game.wad --map MAP01 --show visplanes -o out/heat.png",
    "cleave map turned.wad --iwad game.wad --show route -o out/route.svg",
    "cleave trace tiles/GAMEMAPS.WL6 --map 0 --draw --json -o out",
    "cleave convert game.wad --map MAP01 -o out/text.wad",
    "cleave convert tiles/GAMEMAPS.WL6 --palette palette.pal --iwad game.wad -o out/tiles.wad",
    "cleave view game.wad --map MAP01 --size 320x200 --screenshot out/window.png",
]


def lay_out(folder: Path) -> None:
    samples = ROOT / "tests" / "wolf3d" / "samples"
    (folder / "tiles").mkdir(parents=True)
    for sample in (samples / "wolf").iterdir():
        shutil.copyfile(sample, folder / "tiles" / f"{sample.stem}.WL6")
    shutil.copyfile(samples / "palette.pal", folder / "palette.pal")
    shutil.copyfile(IWAD, folder / "game.wad")
    turned = inputs.tiled_map12(IWAD.read_bytes(), copies=1, degrees=17)
    (folder / "turned.wad").write_bytes(turned)
    with zipfile.ZipFile(folder / "packed.pk3", "w") as archive:
        archive.writestr("maps/map01.wad", turned, zipfile.ZIP_DEFLATED)
        archive.writestr(f"{AWKWARD_NAME}.txt", "Read me.\n", zipfile.ZIP_LZMA)
        archive.writestr("credits.txt", "Freedoom\n", zipfile.ZIP_BZIP2)
    with tempfile.TemporaryDirectory() as unpacked:
        shutil.unpack_archive(folder / "packed.pk3", unpacked, "zip")
        subprocess.run(["cmake", "-E", "tar", "cf", folder / "packed.7z", "--format=7zip", *os.listdir(unpacked)],
                       cwd=unpacked, check=True)


def outcome(program: list[str], arguments: list[str], folder: Path) -> dict[str, bytes]:
    """The exit status, the standard output, and every file but the IWAD."""
    (folder / "out").mkdir()
    # Wine's own processes would keep a pipe open for seconds after the program has ended.
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        run = subprocess.run([*program, *arguments], cwd=folder, stdout=stdout, stderr=stderr, timeout=120)
        stdout.seek(0)
        stderr.seek(0)
        if run.returncode not in ((0, 1) if arguments[0] == "check" else (0,)):
            sys.exit(f"{program[-1]} {' '.join(arguments)} gave {run.returncode}:\n"
                     f"{stderr.read().decode(errors='replace')}")
        results = {"the exit status": bytes([run.returncode]), "the standard output": stdout.read()}
    for file in folder.rglob("*"):
        if file.is_file() and file.name != "game.wad":
            results[str(file.relative_to(folder))] = file.read_bytes()
    shutil.rmtree(folder / "out")
    return results


def libraries_of(program: Path) -> set[str]:
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
    return {line.split()[-1].lower().removesuffix(".dll") for line in headers.splitlines() if "DLL Name:" in line}


def unpack(package: Path, scratch: Path) -> Path:
    shutil.unpack_archive(package, scratch)
    folder = scratch / package.stem
    for name in PACKED:
        if not (folder / name).is_file():
            sys.exit(f"{package.name} lacks {name}")
        if name.endswith((".exe", ".dll")) and (others := libraries_of(folder / name) - SYSTEM_LIBRARIES):
            sys.exit(f"{name} needs {', '.join(others)}")
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in ("native", "package"):
        parser.add_argument(path, type=lambda word: Path(word).resolve())
    options = parser.parse_args()
    os.environ.update(WINEPREFIX=str(options.package.parent / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml=")
    subprocess.run(["wineboot"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=300)

    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        windows = unpack(options.package, Path(scratch))
        here, there = Path(scratch, "native"), Path(scratch, "windows")
        lay_out(here)
        shutil.copytree(here, there)
        for command in COMMANDS:
            name, *arguments = (word.replace("@", AWKWARD_NAME) for word in command.split())
            ours = outcome([str(options.native / name)], arguments, here)
            theirs = outcome(["wine", str(windows / f"{name}.exe")], arguments, there)
            different = sorted(key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key))
            failures += bool(different)
            print(f"DIFFERENT {command}: {', '.join(different)}" if different else f"same      {command}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
