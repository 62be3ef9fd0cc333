"""Reading a data set from a file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from reference.data.arff import parse_arff
from reference.data.cells import LineError
from reference.data.dataset import Dataset, nominal_column
from reference.data.inference import infer_dataset
from reference.data.table import Table, split_csv
from reference.data.uci import declared_dataset, parse_names, split_data
from reference.errors import InputError
from reference.names import MISSING, as_label, fold, match


def read_dataset(
    path: str | PathLike[str],
    target: str | None = None,
    *,
    nominal: Iterable[str] = (),
    ignore: Iterable[str] = (),
    like: Dataset | None = None,
    has_class: bool = True,
    class_needed: bool = True,
    find_row_names: bool = True,
) -> Dataset:
    """Read ``.arff``, UCI's ``.data`` or ``.test`` with the ``.names`` beside it, or else CSV.

    ``target`` is the class: a name, a position from ``"1"``, ``"first"`` or, by default, ``"last"``.
    ``nominal`` columns are read as labels even if they are numbers, and ``ignore`` columns are left out.
    Read a test file ``like`` its training set, and it gets the same attributes.
    Without ``has_class``, the last column is read, and may be left out, like any other.
    Without ``class_needed``, a test file may lack the class's column, and then each row's class is unknown.
    Without ``find_row_names``, a column that seems to name the rows is read like any other.
    """
    path, nominal, ignore = Path(path), list(nominal), list(ignore)
    found = _parse(path)
    with _blaming(path):
        names = (
            found.names if isinstance(found, Table) else [attribute.name for attribute in found.attributes]
        )
        if not has_class:
            ignored = {match(name, names, "column") for name in ignore}
            target = next((name for name in reversed(names) if name not in ignored), None)
        if isinstance(found, Table):
            if like is not None and not class_needed and fold(like.target.name) not in map(fold, names):
                found = replace(
                    found, names=[*names, like.target.name], rows=[[*r, MISSING] for r in found.rows]
                )
            class_index = _position((target or "last") if like is None else like.target.name, found.names)
            # Left-out columns are taken as they stand, so that nothing in them can be an error.
            as_they_stand = [match(name, found.names, "column") for name in nominal + ignore]
            data = infer_dataset(
                found, class_index, as_they_stand, like, has_class=has_class, find_row_names=find_row_names
            )
        else:
            data = replace(found, class_index=_position(target, names)) if target else found
            nominal += [a.name for a in like.attributes if a.kind == "nominal"] if like is not None else []
            data = _as_labels(data, nominal)
        return data.without(ignore) if like is None else data.aligned_with(like)


def read_text(path: Path) -> str:
    """A file's text, with Unix line ends and composed accents."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"], threshold=1000.0)
    # A few symbols can make UTF-8 look less like text than its misreading does.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    is_garbled = all(reading.chaos >= 1 for reading in readings)
    if best is None or is_garbled or content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError(f"{path} is not a text file. Unpack it, or save the sheet as CSV.")
    text = unicodedata.normalize("NFC", str(best)).replace("\r\n", "\n").replace("\r", "\n")
    # DOS ended a file with Ctrl-Z.
    return text.rstrip().rstrip("\x1a") if text.rstrip().endswith("\x1a") else text


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}{', ' if isinstance(error, LineError) else ': '}{error}") from None


def _parse(path: Path) -> Dataset | Table:
    text, suffix, declared = read_text(path), path.suffix.lower(), None
    names = path.with_suffix(".names" if path.suffix.islower() else ".NAMES")
    if suffix in (".data", ".test") and names.exists():
        description = read_text(names)
        with _blaming(names):
            declared = parse_names(description)
    with _blaming(path):
        if suffix == ".arff" or re.match(r"(?i)(\s|%.*\n)*@relation", text):
            return parse_arff(text)
        if suffix == ".names":
            raise InputError(f"this only describes the attributes. Give {path.with_suffix('.data').name}.")
        if suffix not in (".data", ".test"):
            return split_csv(text)
        table = split_data(text)
        if not table.rows:
            raise InputError("the file has no rows.")
        return declared_dataset(table, *declared) if declared else table


def _position(target: str, names: Sequence[str]) -> int:
    if target not in names:
        if target in ("first", "last"):
            return 0 if target == "first" else len(names) - 1
        if target.isdecimal():
            if not 1 <= int(target) <= len(names):
                raise InputError(f"there is no column {target}. Count them from 1 to {len(names)}.")
            return int(target) - 1
    return names.index(match(target, names, "column"))


def _as_labels(data: Dataset, names: Iterable[str]) -> Dataset:
    for index in map(data.index, names):
        if data.attributes[index].kind != "nominal":
            attributes, values = list(data.attributes), data.values.copy(order="K")
            cells = [as_label(cell) for cell in data.column(index)]
            attributes[index], values[:, index] = nominal_column(attributes[index].name, cells)
            data = replace(data, attributes=tuple(attributes), values=values)
    return data
