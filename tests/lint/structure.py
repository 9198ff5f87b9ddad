"""Checks two things that the compiler does not: that includes point one way, and that no type is defined twice.

usage: structure.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TABLE = "docs/architecture.md"
TABLE_ROWS = re.compile(r"^\| Folder in `src/`.*\n((?:\|.*\n)+)", re.M)
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](?:\.\./)*(\w+)/')
NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | ^[ ]*\#(?:\\\n|[^\n])* | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])'""",
    re.S | re.M | re.X,
)
# A namespace, the definition of a type, or any other brace. Specialisations and mere declarations match no type.
SCOPE = re.compile(
    r"""\bnamespace\b\s*(?P<space>[\w:]*)\s*\{
    | \b(?:struct|class|union|enum(?:\s+class)?)\s+(?:(?:alignas\([^)]*\)|\[\[[^]]*\]\])\s*)*
      (?P<type>\w+(?:::\w+)*)\s*(?:final\s*)?(?::[^:;{][^;{]*)?\{
    | [{}]""",
    re.X,
)


def sources(root: Path, *folders: str) -> list[Path]:
    return sorted(path for folder in folders for path in (root / folder).rglob("*.[ch]pp"))


def wrong_includes(root: Path) -> Iterator[str]:
    rows = "".join(TABLE_ROWS.findall((root / TABLE).read_text(encoding="utf-8")))
    order = re.findall(r"^\| `(\w+)`", rows, re.M)
    folders = {path.name for path in (root / "src").iterdir() if path.is_dir()}
    programs = {path.name for path in (root / "apps").iterdir() if path.is_dir()}
    for folder in sorted(folders - set(order)):
        yield f"{TABLE}: the table of folders lacks src/{folder}"
    for place, folder in enumerate(order):
        if folder not in folders:
            yield f"{TABLE}: the table names src/{folder}, which does not exist"
        below = {*order[place + 1:], *programs, "apps"}
        for path in sources(root, f"src/{folder}"):
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if (used := INCLUDE.match(line)) and used[1] in below:
                    yield f"{path.relative_to(root)}:{number}: {folder} uses {used[1]}, which {TABLE} puts below it"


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
    for path in sources(root, "include", "src", "apps", "tests"):
        for name in shared_types(path.read_text(encoding="utf-8")):
            if (home := homes.setdefault(name, path)) != path:
                yield f"{path.relative_to(root)}: {name} is also defined in {home.relative_to(root)}; rename one"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]
    problems = [*wrong_includes(root), *doubled_types(root)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
