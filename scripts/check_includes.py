#!/usr/bin/env python3
"""Fails if a file includes a header that the arrows in src/CMakeLists.txt do not lead to."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

MODULE = re.compile(r"mazewars_module\((\w+)(?:\s+USES((?:\s+[a-z]+\b)+))?")
PART = re.compile(r"mazewars_module\((\w+)[^)]*MODE_PART (\w+)")
INCLUDE = re.compile(r'\s*#\s*include\s*["<](mazewars/)?([\w.]+)/')


def module_list(root: Path) -> str:
    return (root / "src/CMakeLists.txt").read_text("utf-8")


def reachable(root: Path) -> dict[str, set[str]]:
    """Each module's own name and all that it may use. A module may name only earlier ones."""
    reach: dict[str, set[str]] = {}
    for name, uses in MODULE.findall(module_list(root)):
        reach[name] = {name}.union(*(reach[used] for used in uses.split()))
    return reach


def files_of(root: Path, module: str) -> list[Path]:
    """A mode's file belongs to the module that claims its name; a shared header, to `rules`."""
    parts = {part: owner for owner, part in PART.findall(module_list(root))} | {"test": ""}
    folders = [root / "src" / module, root / "include/mazewars" / module]
    files = [path for folder in folders for path in folder.rglob("*.[ch]pp")]
    for path in (root / "src/modes").rglob("*.[ch]pp"):
        claims = [parts[part] for part in parts if path.name.startswith(part)]
        if (claims or ["rules"])[0] == module:
            files.append(path)
    return sorted(files)


def violations(root: Path) -> Iterator[str]:
    reach = reachable(root)
    for module, allowed in reach.items():
        for path in files_of(root, module):
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                if not (found := INCLUDE.match(line)):
                    continue
                public, other = found.groups()
                place = f"{path.relative_to(root)}:{number}"
                if public and other not in allowed:
                    yield f"{place}: {module} may not include {other}"
                elif not public and other != module and other in {*reach, "modes", ".."}:
                    yield f"{place}: that header is private to another module"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    problems = list(violations(root))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
