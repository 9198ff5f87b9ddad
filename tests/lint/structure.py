"""Checks what the compiler does not: that no namespace has two types of one name, and no output uses libm's sines.

usage: structure.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | ^[ ]*\#(?:\\\n|[^\n])* | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])'""",
    re.S | re.M | re.X,
)
# A namespace, the definition of a type, or any other brace. Specialisations and mere declarations match no type.
SCOPE = re.compile(
    r"""\bnamespace\b\s*(?P<space>(?:[\w:]|(?<=inline)[ ])*)\s*\{
    | \b(?:struct|class|union|enum(?:\s+class)?)\s+(?:(?:alignas\([^)]*\)|\[\[[^]]*\]\])\s*)*
      (?P<type>\w+(?:::\w+)*)\s*(?:final\s*)?(?::[^:;{][^;{]*)?\{
    | [{}]""",
    re.X,
)


def sources(root: Path, *folders: str) -> list[Path]:
    paths = (path for folder in folders for path in (root / folder).rglob("*.[ch]pp"))
    return sorted(path for path in paths if path.parent.name != "windows")  # which stands in for posix


def shared_types(text: str) -> Iterator[str]:
    """The full names of the types that a file defines directly in a named namespace."""
    scopes: list[str] = []  # empty where names are private to a type, a function or the file
    for found in SCOPE.finditer(NOT_CODE.sub(" ", text)):
        if found[0] == "}":
            del scopes[-1:]
            continue
        if found["type"] and all(scopes):
            yield "::".join([*scopes, found["type"]])
        scopes.append(found["space"] or "")


def doubled_types(root: Path) -> Iterator[str]:
    """The linker keeps one of two inline members of the same name without a word, whatever types they came from."""
    homes: dict[str, Path] = {}
    for path in sources(root, "include", "src", "apps", "bindings", "tests"):
        for name in shared_types(path.read_text(encoding="utf-8")):
            if (home := homes.setdefault(name, path)) != path:
                yield f"{path.relative_to(root)}: {name} is also defined in {home.relative_to(root)}; rename one"


def system_trigonometry(root: Path) -> Iterator[str]:
    """Each C library rounds in its own way. What the viewer draws depends on the graphics driver anyway."""
    for path in sources(root, "src"):
        found = re.search(r"\bstd::(a?sin|a?cos|a?tan|atan2|hypot)\(", path.read_text(encoding="utf-8"))
        if found and not path.is_relative_to(root / "src" / "viewer"):
            yield f"{path.relative_to(root)}: std::{found[1]} differs between systems; use geom/trigonometry.hpp"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]
    problems = [*doubled_types(root), *system_trigonometry(root)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
