"""Makes the wheel, for pip or as a script. No part of it is compiled against Python, so one serves every version.

usage: backend.py BUILD FOLDER    packs what CMake has built in BUILD

pip has CMake build it first, with the arguments in CMAKE_ARGS, unless CLEAVE_BUILT names such a folder.
"""

from __future__ import annotations

import base64
import hashlib
import io
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(cleave VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
NAME = f"cleave-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: cleave
Version: {VERSION}
Summary: Compiles Doom-engine levels into BSP nodes, meshes, pictures and laser-cut models, and explains their errors
License: MIT
Requires-Python: >=3.9
Classifier: License :: OSI Approved :: MIT License
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

{(ROOT / "docs/programmers/python.md").read_text(encoding="utf-8")}"""
LIBRARY_NAMES = {"Windows": "cleave_c.dll", "Darwin": "libcleave_c.dylib"}


def cmake(*arguments: str | Path) -> None:
    if shutil.which("cmake") is None:
        sys.exit("cleave is built with CMake 3.22 and GCC 12 or Clang, and there is no cmake on the PATH")
    subprocess.run(["cmake", *map(str, arguments)], check=True)


def compile_in(build: Path) -> None:
    cmake("-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=Release", "-DCLEAVE_UNITY=ON", "-DCLEAVE_TESTS=OFF",
          *shlex.split(os.environ.get("CMAKE_ARGS", "")))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 8))  # 1 GB or more for each
    cmake("--build", build, "--target", "cleave-wheel-files", "--parallel", jobs)


def platform_tag(system: str, processor: str, needs_only_libc: bool) -> str:
    if system == "Windows":
        return f"win_{processor.lower()}"
    if needs_only_libc:
        return f"manylinux_{platform.libc_ver()[1].replace('.', '_')}_{processor}"
    return re.sub("[-.]", "_", sysconfig.get_platform()).replace("universal2", processor)


def contents(installed: Path, system: str) -> dict[str, Path]:
    """Where each file goes in the wheel."""
    package = ROOT / "bindings/python/cleave"
    [library] = (path for path in (installed / "library").iterdir() if not path.is_symlink())
    licences = [ROOT / "LICENSE", *sorted(installed.rglob("libraries/*.txt"))]
    return {
        **{f"cleave/{path.name}": path for path in [*sorted(package.glob("*.py")), package / "py.typed"]},
        f"cleave/{LIBRARY_NAMES.get(system, 'libcleave_c.so')}": library,
        **{f"{NAME}.data/scripts/{path.name}": path for path in sorted((installed / "scripts").iterdir())},
        **{f"{NAME}.dist-info/licenses/{path.name}": path for path in licences},
    }


def write_wheel(path: Path, files: dict[str, bytes]) -> None:
    record = f"{NAME}.dist-info/RECORD"
    digests = {name: base64.urlsafe_b64encode(hashlib.sha256(data).digest()) for name, data in files.items()}
    lines = [f"{name},sha256={digest.decode().rstrip('=')},{len(files[name])}\n" for name, digest in digests.items()]
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in {**files, record: "".join([*lines, f"{record},,\n"]).encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/scripts/" in name else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)


def pack(build: Path, folder: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        installed = Path(scratch)
        for component in ("wheel", "licences"):
            cmake("--install", build, "--component", component, "--prefix", installed, "--strip")
        target = json.loads((installed / "wheel.json").read_text(encoding="utf-8"))
        files = {name: path.read_bytes() for name, path in contents(installed, target["system"]).items()}
    tag = f"py3-none-{platform_tag(**target)}"
    about = f"Wheel-Version: 1.0\nGenerator: cleave\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files.update({f"{NAME}.dist-info/METADATA": METADATA.encode(), f"{NAME}.dist-info/WHEEL": about.encode()})
    folder.mkdir(parents=True, exist_ok=True)
    write_wheel(folder / f"{NAME}-{tag}.whl", files)
    return f"{NAME}-{tag}.whl"


# The hooks of PEP 517.


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_bytes(METADATA.encode())
    return folder.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    if built := os.environ.get("CLEAVE_BUILT"):
        return pack(Path(built), Path(wheel_directory))
    with tempfile.TemporaryDirectory() as build:
        compile_in(Path(build))
        return pack(Path(build), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    tracked = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, check=True, capture_output=True, text=True).stdout
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for name in filter(None, tracked.split("\0")):
            archive.add(ROOT / name, f"{NAME}/{name}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA.encode())
        archive.addfile(entry, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
