"""C4.5's pair of files, as UCI publishes them: rows in ``.data`` or ``.test``, attributes in ``.names``."""

import re
from dataclasses import replace

from reference.data.cells import LineError, declared_column
from reference.data.dataset import Attribute, Dataset, nominal_column
from reference.data.table import Table
from reference.names import MISSING

# An entry ends at a full stop that ends a line, or that a space follows.
_ENTRY = re.compile(r"((?:\\.|[^\\])+?)(?:\.(?=\s|$)|$)", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)\|.*")


def parse_names(text: str) -> tuple[list[Attribute], str] | None:
    """The attributes and the name of the class, or ``None`` if the file is prose, as many of UCI's are.

    A ``string`` attribute is one to ignore, and a nominal one without labels takes those of the rows.
    """
    # People leave out the full stop at the end of a line that the next declaration follows.
    text = re.sub(r"(?<![.,:\s])(?=[^\S\n]*\n\s*[^\n:,]+:)", ".", _COMMENT.sub("", text))
    classes, *entries = [entry.strip() for entry in _ENTRY.findall(text) if entry.strip()] or [""]
    declarations = [parts for entry in entries if len(parts := _split(entry, ":")) == 2]
    opens_with_classes = "," in classes or classes in [name for name, _ in declarations]
    if not opens_with_classes or len(_split(classes, ":")) > 1 or 2 * len(declarations) <= len(entries):
        return None
    for entry in entries:
        if len(_split(entry, ":")) != 2:
            cause = f"{entry[:60]!r} is not a declaration. Write 'name: continuous.' or 'name: a, b.'"
            raise LineError(text.count("\n", 0, text.index(entry)) + 1, cause)
    attributes = [_attribute(_plain(name), values) for name, values in declarations]
    if _plain(classes) in [attribute.name for attribute in attributes]:
        return attributes, _plain(classes)  # C5.0's form: the first entry names one of the attributes.
    return [*attributes, _attribute("class", classes)], "class"


def split_data(text: str) -> Table:
    """The rows, under numbered column names."""
    lines, rows = list[int](), list[list[str]]()
    for line, row in enumerate(text.split("\n"), 1):
        row = (_COMMENT.sub("", row) if "|" in row else row).strip().removesuffix(".")
        if row:
            if "\\" in row:
                cells = [_plain(cell) for cell in _split(row, ",")]
            else:
                cells = [cell.strip() or MISSING for cell in row.split("," if "," in row else None)]
            lines.append(line)
            rows.append(cells)
    return Table([f"column{i + 1}" for i in range(len(rows[0]) if rows else 0)], rows, lines)


def declared_dataset(table: Table, attributes: list[Attribute], target: str) -> Dataset:
    names = [attribute.name for attribute in attributes]
    columns = []
    for attribute, texts in zip(attributes, replace(table, names=names).columns(), strict=True):
        if attribute.kind == "numeric" or attribute.labels:
            columns.append((attribute, declared_column(attribute, texts, table.lines)))
        elif attribute.kind == "nominal":
            columns.append(nominal_column(attribute.name, texts))
    return Dataset.from_columns(columns, [attribute.name for attribute, _ in columns].index(target))


def _attribute(name: str, values: str) -> Attribute:
    if values.lower() == "continuous":
        return Attribute(name)
    if values.lower() in ("ignore", "label"):
        return Attribute(name, "string")
    if re.fullmatch(r"discrete\s+\d+", values, re.IGNORECASE):
        return Attribute(name, "nominal")
    return Attribute(name, "nominal", tuple(dict.fromkeys(map(_plain, _split(values, ",")))))


def _split(text: str, separator: str) -> list[str]:
    return [part.strip() for part in re.split(rf"(?<!\\){separator}", text)]


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(text.split()))
