"""A table of examples as rules."""

from reference.data import Dataset
from reference.duce.prolog import valued
from reference.duce.rules import Rule, negation
from reference.names import as_label


def rules_of(data: Dataset) -> list[Rule]:
    """One rule for each row that has a class and some known value. A number is a label like any other.

    The second of two classes is the negation of the first, so that dichotomisation can apply.

    >>> rows = [{"sky": "clear", "go": "yes"}, {"sky": "grey", "go": "no"}]
    >>> print(*rules_of(Dataset.from_rows(rows, "go")), sep="; ")
    go(yes) <- [sky(clear)]; not(go(yes)) <- [sky(grey)]
    """
    data.require_classes()
    heads = [valued(data.target.name, label) for label in data.classes]
    if len(heads) == 2:
        heads[1] = negation(heads[0])
    columns = []
    for index, feature in zip(data.feature_indices, data.features, strict=True):
        cells = data.column(index)
        symbols = {cell: valued(feature.name, as_label(cell)) for cell in set(cells) - {None}}
        columns.append(map(symbols.get, cells))
    rows = zip(data.y.tolist(), *columns, strict=True)
    return [Rule(heads[y], filter(None, body)) for y, *body in rows if y >= 0 and any(body)]
