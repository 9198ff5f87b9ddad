"""Runs the Windows programs under Wine beside the native ones, and compares what they write."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "bench"))
import inputs  # noqa: E402

AWKWARD_NAME = "Zamek żółty 城 🏰"
SYSTEM_LIBRARIES = {"kernel32.dll", "msvcrt.dll", "shell32.dll"}


def as_written(path: Path) -> object:
    return path.read_bytes()


def inflated(path: Path) -> object:
    return [(name, data[:4] + zlib.decompress(data[4:]) if data[:4] in (b"ZNOD", b"ZGLN", b"ZGL2", b"ZGL3") else data)
            for name, data in inputs.read_lumps(path.read_bytes())]


def unzipped(path: Path) -> object:
    with zipfile.ZipFile(path) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


def files_below(path: Path) -> object:
    return {file.relative_to(path): file.read_bytes() for file in path.rglob("*") if file.is_file()}


@dataclass
class Case:
    command: str
    output: str = "out.wad"
    read: Callable[[Path], object] = as_written


CASES = [
    *(Case(f"cleave nodes {source} --threads {threads} --json -o out.wad") for threads in (1, 4)
      for source in ("game.wad --format vanilla", "game.wad --format xgln", "turned.wad")),
    Case("cleave nodes game.wad --map MAP01-MAP04 --gl v5 --reject sight --effort small -o out.wad"),
    Case("cleave nodes game.wad --format zgln -o out.wad", read=inflated),
    Case("cleave nodes turned.wad --format xnod", "turned.wad"),
    Case("cleave nodes packed.pk3 -o out.pk3", "out.pk3", unzipped),
    Case("cleave nodes packed.pk3 -o @/", "@", files_below),
    Case("cleave nodes @ --format xgl3", "@", files_below),
    Case("cleave-zdbsp game.wad -o out.wad"),
    Case("cleave-zdbsp -g -X turned.wad -o @.wad", "@.wad"),
    Case("cleave-zdbsp -z @.wad -o @.wad", "@.wad", inflated),
    Case("cleave info @.wad --json", "@.wad", inflated),
]


def lay_out(folder: Path, iwad: Path) -> None:
    folder.mkdir()
    shutil.copyfile(iwad, folder / "game.wad")
    turned = inputs.tiled_map12(iwad.read_bytes(), copies=1, degrees=17)
    (folder / "turned.wad").write_bytes(turned)
    with zipfile.ZipFile(folder / "packed.pk3", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("maps/map01.wad", turned)
        archive.writestr(f"{AWKWARD_NAME}.txt", "Read me.\n")


def outcome(program: list[str], case: Case, folder: Path) -> tuple[bytes, object]:
    """What the case prints as JSON, and what it writes. An @ stands for a name that no code page holds."""
    arguments = [word.replace("@", AWKWARD_NAME) for word in case.command.split()[1:]]
    if case.command.endswith("-o out.wad"):
        (folder / "out.wad").unlink(missing_ok=True)  # an earlier case's may be an IWAD, which a PWAD never replaces
    # Wine's own processes would keep a pipe open for seconds after the program has ended.
    printed, notes = folder.parent / "stdout", folder.parent / "stderr"
    with printed.open("wb") as stdout, notes.open("wb") as stderr:
        run = subprocess.run([*program, *arguments], cwd=folder, stdout=stdout, stderr=stderr, timeout=120)
    if run.returncode != 0:
        sys.exit(f"{program[-1]} failed at {case.command}:\n{notes.read_text(errors='replace')}")
    return printed.read_bytes(), case.read(folder / case.output.replace("@", AWKWARD_NAME))


def libraries_of(program: Path) -> set[str]:
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
    return {line.split()[-1].lower() for line in headers.splitlines() if "DLL Name:" in line}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for path in ("native", "windows", "iwad"):
        parser.add_argument(path, type=lambda word: Path(word).resolve())
    options = parser.parse_args()
    os.environ.update(WINEPREFIX=str(options.windows / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml=")
    for name in ("cleave.exe", "cleave-zdbsp.exe"):
        if others := libraries_of(options.windows / name) - SYSTEM_LIBRARIES:
            sys.exit(f"{name} needs {', '.join(others)}")
    subprocess.run(["wineboot"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=300)

    differences = 0
    with tempfile.TemporaryDirectory() as scratch:
        here, there = Path(scratch, "native"), Path(scratch, "windows")
        lay_out(here, options.iwad)
        shutil.copytree(here, there)
        for case in CASES:
            name = case.command.split()[0]
            is_same = (outcome([str(options.native / name)], case, here) ==
                       outcome(["wine", str(options.windows / f"{name}.exe")], case, there))
            differences += not is_same
            print("same     " if is_same else "DIFFERENT", case.command, flush=True)
        if sorted(os.listdir(here)) != sorted(os.listdir(there)):
            sys.exit(f"Other files were left under Wine: {os.listdir(there)}")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
