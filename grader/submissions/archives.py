"""Lists zip and tar archives. A name in an archive never becomes a path on disk, so none can climb out."""

import re
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from grader.submissions.items import NOT_FOLLOWED, Item, Refused, as_text, unreadable

DEEPEST_FOLDER = 50
PIECE = 1 << 20


@contextmanager
def open_archive(path: Path, scratch: Path, most_bytes: int, most_files: int) -> Iterator[Item]:
    """An archive as a folder. Raises `Refused`. A tar archive is decompressed first, up to `most_bytes`."""
    with path.open("rb") as file, tempfile.TemporaryFile(dir=scratch) as plain:
        is_zip = file.read(2) == b"PK"
        file.seek(0)
        if not is_zip:
            copy(_decompressed(file), plain, most_bytes)
            plain.seek(0)
        try:
            items = list(islice(_zipped(file) if is_zip else _tarred(plain), most_files + 1))
        except Exception as error:
            raise Refused(unreadable(error)) from None
        if len(items) > most_files:
            raise Refused(f"it holds over {most_files:,} files")
        yield _as_folder(items)


def copy(source: IO[bytes], target: IO[bytes], most_bytes: int) -> None:
    """Copy a stream. A fault in reading is `Refused`; one in writing is ours, and is let through."""
    left = most_bytes
    while True:
        try:
            piece = source.read(PIECE)
        except Exception as error:
            raise Refused(unreadable(error)) from None
        if not piece:
            return
        if (left := left - len(piece)) < 0:
            raise Refused(f"it unpacks to more than the limit of {most_bytes // PIECE:,} MB")
        target.write(piece)


def _decompressed(file: IO[bytes]) -> Any:
    try:
        stream: Any = tarfile.open(fileobj=file).fileobj  # noqa: SIM115 - it owns nothing but `file`
        stream.seek(0)
    except Exception:
        raise Refused("it is not a zip or tar archive, or is damaged") from None
    return stream


def _zipped(file: IO[bytes]) -> Iterator[Item]:
    archive = zipfile.ZipFile(file)
    for info in archive.infolist():
        name, refused = info.filename, ""
        if not info.flag_bits & 0x800:  # macOS and Linux write UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if stat.S_ISLNK(info.external_attr >> 16):
            refused = NOT_FOLLOWED
        elif info.flag_bits & 1:
            refused = "it needs a password"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refused = "it is compressed by an unusual method"  # These can fill the memory in one read.
        is_folder = name.endswith(("/", "\\"))
        yield Item(name, is_folder, refused, size=info.file_size, open=partial(archive.open, info))


def _tarred(file: IO[bytes]) -> Iterator[Item]:
    archive: Any = tarfile.TarFile(fileobj=file)
    for info in archive:
        refused = "" if info.isfile() or info.isdir() else NOT_FOLLOWED
        yield Item(info.name, info.isdir(), refused, size=info.size, open=partial(archive.extractfile, info))


def _as_folder(items: list[Item]) -> Item:
    folders: dict[tuple[str, ...], Item] = {(): Item("", is_folder=True)}

    def folder(parts: tuple[str, ...]) -> Item:
        if parts not in folders:
            folders[parts] = Item(parts[-1], is_folder=True)
            folder(parts[:-1]).members.append(folders[parts])
        return folders[parts]

    for item in items:
        name = as_text(item.name).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if re.match("/|[A-Za-z]:/", name):
            folder(()).members.append(Item(name, refused="its path leads out of the archive"))
        elif ".." in parts[: DEEPEST_FOLDER + 1]:
            inside = parts.index("..")
            outside = Item("/".join((*parts[inside:], "")[: max(2, len(parts) - inside)]))
            folder(parts[:inside]).members.append(
                replace(outside, refused="its path leads out of its folder")
            )
        elif len(parts) > DEEPEST_FOLDER:
            folder(parts[:DEEPEST_FOLDER]).members.append(Item(parts[-1], refused="it lies too deep"))
        elif item.is_folder:
            folder(parts)
        elif parts:
            folder(parts[:-1]).members.append(replace(item, name=parts[-1]))
    return folders[()]
