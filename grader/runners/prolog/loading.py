"""Reads what `loader.pl` wrote. Student code ran in the writer, so nothing in it is taken on trust.

#library                        a library that the file uses is loading
#message [Kind,Line,Start,Text] an error or a warning
#operator [Priority,Type,Name]  the file declares an operator
#module Name                    the file is a module
"""

from dataclasses import dataclass, field

from grader.results import LoadMessage
from grader.runners.prolog.terms import String, Term, parse
from grader.runners.resuming import Session


@dataclass
class Loading:
    """What happened while the file loaded."""

    module: str = ""
    operators: set[Term] = field(default_factory=set)
    messages: list[LoadMessage] = field(default_factory=list)
    broken_clauses: dict[int, int] = field(default_factory=dict)
    """For the line on which a clause with an error starts, the line of the error."""


def read_loading(session: Session) -> Loading:
    """A step of the load is a directive, known by its line."""
    loading = Loading()
    for word, argument in session.remarks:
        match word, parse(argument):
            case "module", str(name):
                loading.module = name
            case "operator", tuple(declared):
                loading.operators.add(declared)
            case "message", (str(kind), int(number), int(start), String(words)):
                loading.messages.append(LoadMessage(max(number, 0), words, kind == "error"))
                if kind == "error":
                    loading.broken_clauses.setdefault(start, number)
    for line, cause in session.hung.items():
        loading.messages.append(LoadMessage(line, f"This directive had to be stopped: {cause}.", True))
    return loading
