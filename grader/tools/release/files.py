"""Gathers a release's files, and writes them."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from grader.errors import InputError

Files = dict[str, bytes]
"""Contents, by relative paths with forward slashes."""

TEMPLATES = Path(__file__).with_name("templates")
ENGINE = Path(__file__).parents[2]
MANIFEST = "checks/files.json"


def tree(folder: Path, prefix: str = "", skip: Callable[[Path], bool] = lambda _: False) -> Files:
    """The files in a folder, less what is hidden, compiled or skipped."""

    def wanted(path: Path) -> bool:
        return not (path.name.startswith(".") or path.name == "__pycache__" or skip(path))

    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if wanted(Path(parent, name)))
        for path in filter(wanted, (Path(parent, name) for name in sorted(names))):
            files[prefix + path.relative_to(folder).as_posix()] = read(path)
    return files


def read(path: Path) -> bytes:
    """A file that must go into the release."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. The release needs it.") from None


def engine(prefix: str) -> Files:
    """This package. The templates of `grader new` stay out: they hold the answers to what is made from them."""
    return tree(ENGINE, f"{prefix}grader/", lambda path: path.name == "scaffold" or path == TEMPLATES)


def template(name: str, **values: str) -> bytes:
    """A template, with each `{{name}}` filled in."""
    text = (TEMPLATES / name).read_text("utf-8")
    for key, value in values.items():
        text = text.replace(f"{{{{{key}}}}}", value)
    return text.encode()


def write_release(out: Path, files: Mapping[str, bytes]) -> None:
    """Fill an empty folder, or replace an earlier release's files and leave the rest, such as `.git`."""
    if (out / MANIFEST).is_file():
        _remove_earlier(out)
    elif out.exists() and (out.is_file() or any(not entry.name.startswith(".") for entry in out.iterdir())):
        raise InputError(f"{out} is not empty, and holds no earlier release. Choose a new --out.")
    write_files(out, {MANIFEST: json.dumps(sorted(files), indent=1).encode(), **files})


def write_files(out: Path, files: Mapping[str, bytes]) -> None:
    """Write files into a folder, which is made if need be."""
    try:
        for name, content in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        raise InputError(
            f"{error.filename} cannot be written: {error.strerror}. Choose another --out."
        ) from None


def _remove_earlier(out: Path) -> None:
    try:
        paths = [(out / name).resolve() for name in json.loads((out / MANIFEST).read_bytes())]
    except (TypeError, ValueError):
        raise InputError(f"{out / MANIFEST} is damaged. Choose a new --out.") from None
    for path in (path for path in paths if out.resolve() in path.parents):
        for stale in (path, *path.parent.glob("__pycache__/*.pyc")):
            stale.unlink(missing_ok=True)
        for folder in (path.parent / "__pycache__", *path.parents[: -len(out.resolve().parts)]):
            with suppress(OSError):  # It still holds something.
                folder.rmdir()
