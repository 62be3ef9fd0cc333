"""Reads what `loader.pl` wrote. Student code ran in the writer, so nothing in it is taken on trust.

#library                        a library or a helper file is loading
#message [Kind,Line,Start,Text] an error or a warning; a fifth item names the helper file that it is in
#operator [Priority,Type,Name]  the file declares an operator
#exposed [Name, ...]            after a directive's error, the predicates that what it left undone could change
#module Name                    the file is a module
"""

from dataclasses import dataclass, field

from grader.languages.prolog.terms import String, Term, parse
from grader.languages.resuming import RunLog
from grader.results import LoadMessage


@dataclass
class Loading:
    """What happened while the file loaded."""

    module: str = ""
    operators: set[Term] = field(default_factory=set)
    exposed: set[Term] = field(default_factory=set)
    messages: list[LoadMessage] = field(default_factory=list)
    broken_clauses: dict[int, int] = field(default_factory=dict)
    """For the line on which a clause with an error starts, the line of the error."""


def read_loading(log: RunLog) -> Loading:
    """A step of the load is a directive, known by its line."""
    loading = Loading()
    for word, argument in log.remarks:
        match word, parse(argument):
            case "module", str(name):
                loading.module = name
            case "exposed", tuple(names):
                loading.exposed = set(names)
            case "operator", tuple(declared):
                loading.operators.add(declared)
            case "message", (str(kind), int(number), int(start), String(words)):
                loading.messages.append(LoadMessage(max(number, 0), words, kind == "error"))
                if kind == "error":
                    loading.broken_clauses.setdefault(start, number)
            case "message", (str(kind), int(number), int(), String(words), str(file)):
                loading.messages.append(LoadMessage(max(number, 0), words, kind == "error", file=file))
    for line, cause in log.hung.items():
        loading.messages.append(LoadMessage(line, f"This directive had to be stopped: {cause}.", True))
    return loading
