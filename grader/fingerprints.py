"""Short names for data, files and installed software, by which a change is noticed."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path


def digest(*parts: object) -> str:
    """A short name for plain data."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short name for what a file holds."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def installed() -> list[str]:
    """Every installed distribution with its version. An answer may be pending because one is missing."""
    folders = [
        folder for folder in map(Path, sys.path) if folder.name.endswith("-packages") and folder.is_dir()
    ]
    return sorted({found.name for folder in folders for found in folder.glob("*.dist-info")})


def files_in(top: Path, skip: set[Path]) -> Iterator[Path]:
    """The files in a folder, less caches, environments and other runs' marks."""
    if top.is_file():
        yield top
    for parent, folders, names in os.walk(top):
        if {"gradebook.sqlite", "pyvenv.cfg"} & set(names):
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        folders[:] = [name for name in folders if Path(parent, name) not in skip]
        paths = (Path(parent, name) for name in names if name[0] != ".")
        yield from (path for path in paths if path not in skip and path.is_file())


def contents(files: Iterable[Path]) -> list[tuple[str, str]]:
    """Each file's name and digest."""
    return sorted((file.name, file_digest(file)) for file in files)


def is_library(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"} & set(path.parts))


def places(package: str) -> list[Path]:
    """The folders, or the one file, of a top-level package."""
    spec = find_spec(package)
    found = (spec.submodule_search_locations or filter(None, [spec.origin])) if spec else ()
    return [Path(place).resolve() for place in found]
