"""Reading a data set from a file."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from reference.data.arff import parse_arff
from reference.data.dataset import Dataset, nominal_column
from reference.data.inference import infer_dataset
from reference.data.table import Table, split_csv
from reference.data.uci import declared_dataset, parse_names, split_data
from reference.errors import InputError
from reference.names import as_label, match


def read_dataset(
    path: str | PathLike[str],
    target: str | None = None,
    *,
    nominal: Iterable[str] = (),
    ignore: Iterable[str] = (),
    like: Dataset | None = None,
) -> Dataset:
    """Read ``.arff``, UCI's ``.data`` or ``.test`` with the ``.names`` beside it, or else CSV.

    ``target`` is the class: a name, a position from ``"1"``, ``"first"`` or, by default, ``"last"``.
    ``nominal`` columns are read as labels even if they are numbers, and ``ignore`` columns are left out.
    Read a test file ``like`` its training set, and it gets the same attributes.
    """
    path, nominal, ignore = Path(path), list(nominal), list(ignore)
    text = read_text(path)
    try:
        found = _parse(path, text)
        if isinstance(found, Table):
            class_index = _position(like.target.name if like else target or "last", found.names)
            # Left-out columns are taken as they stand, so that nothing in them can be an error.
            as_they_stand = [match(name, found.names, "column") for name in nominal + ignore]
            data = infer_dataset(found, class_index, as_they_stand, like)
        else:
            names = [attribute.name for attribute in found.attributes]
            data = replace(found, class_index=_position(target, names)) if target else found
            data = _as_labels(
                data, nominal + [a.name for a in like.attributes if a.kind == "nominal"] if like else nominal
            )
        return data.aligned_with(like) if like else data.without(ignore)
    except InputError as error:
        raise InputError(f"{path}{', ' if str(error).startswith('line ') else ': '}{error}") from None


def read_text(path: Path) -> str:
    """A file's text, with Unix line ends and composed accents."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"], threshold=1.0).best()
    if best is None or content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError(f"{path} is not a text file. Unpack it, or save the sheet as CSV.")
    return unicodedata.normalize("NFC", str(best)).replace("\r\n", "\n").replace("\r", "\n")


def _parse(path: Path, text: str) -> Dataset | Table:
    suffix = path.suffix.lower()
    if suffix == ".arff" or text.lstrip()[:9].lower() == "@relation":
        return parse_arff(text)
    if suffix == ".names":
        raise InputError(f"this file only describes the attributes. Give {path.with_suffix('.data').name}.")
    if suffix not in (".data", ".test"):
        return split_csv(text)
    table = split_data(text)
    if not table.rows:
        raise InputError("the file has no rows.")
    names = path.with_suffix(".names" if path.suffix.islower() else ".NAMES")
    declared = parse_names(read_text(names)) if names.exists() else None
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
