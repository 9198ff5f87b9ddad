"""The programs that are installed with the package. The modules for this are slow to load, and seldom needed."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ._errors import Error, option_error
from ._values import Diagnostic


def find_program() -> str:
    """It lies wherever the installer puts scripts, which need not be on the PATH."""
    import importlib.metadata

    for file in importlib.metadata.files("cleave") or []:
        if file.name in ("cleave", "cleave.exe"):
            return str(file.locate())
    raise FileNotFoundError("the cleave command was not installed with this package")


def _flags(options: dict[str, Any]) -> Iterator[str]:
    for option, value in options.items():
        if value in ("", []):  # the program would take the next word for it
            if option != "file":
                raise option_error(option, "the value is empty")
        elif isinstance(value, bool):
            yield from [f"--{option}"] * value
        elif not isinstance(value, list):
            yield f"--{option}={value}"
        elif option == "file":
            yield from (f"--{option}={path}" for path in value)
        else:
            yield f"--{option}={('x' if option == 'size' else ',').join(map(str, value))}"


def run_viewer(path: str, options: dict[str, Any]) -> list[dict[str, Any]]:
    import subprocess

    done = subprocess.run([find_program(), "view", "--json", "--quiet", *_flags(options), "--", path],
                          capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("cleave: error: ")
        raise Error(Diagnostic("error", "system", message, message=message))
    return [json.loads(line) for line in done.stdout.splitlines()]
