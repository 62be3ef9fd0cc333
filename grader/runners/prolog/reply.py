"""Reads what `harness.pl` wrote. Student code ran in the writer, so nothing in it is taken on trust.

#started                        the sandbox is up, and the file is about to load
#directive LINE                 a directive is running; 0 when it is over
#library                        a library that the file uses is loading
#message [Kind,Line,Start,Text] an error or a warning
#operator [Priority,Type,Name]  the file declares an operator
#module Name                    the file is a module
#loaded
#batch ID                       followed by a line for each case
#finished
"""

from dataclasses import dataclass, field

from grader.results import LoadMessage
from grader.runners.prolog.terms import String, Term, parse


@dataclass
class Loading:
    """What happened while the file loaded."""

    started: bool = False
    loaded: bool = False
    directive: int = 0
    module: str = ""
    operators: set[Term] = field(default_factory=set)
    messages: list[LoadMessage] = field(default_factory=list)
    broken_clauses: dict[int, int] = field(default_factory=dict)
    """For the line on which a clause with an error starts, the line of the error."""


def split_reply(reply: bytes) -> tuple[Loading, list[str], bool]:
    """The loading, the text of each batch that was begun, and whether the last of them ended."""
    text = reply.decode(errors="replace")
    finished = text.endswith("\n#finished\n")
    head, *batches = text.removesuffix("#finished\n").split("\n#batch\t")
    ends = ["\n"] * (len(batches) - 1) + [""]
    return (
        _loading(head),
        [(batch + end).partition("\n")[2] for batch, end in zip(batches, ends, strict=False)],
        finished,
    )


def _loading(text: str) -> Loading:
    loading = Loading()
    for line in text.split("\n"):
        word, _, argument = line.partition("\t")
        match word, parse(argument) if argument else None:
            case "#started", None:
                loading.started = True
            case "#loaded", None:
                loading.loaded = True
            case "#directive", int(number):
                loading.directive = number
            case "#module", str(name):
                loading.module = name
            case "#operator", tuple(declared):
                loading.operators.add(declared)
            case "#message", (str(kind), int(number), int(start), String(words)):
                loading.messages.append(LoadMessage(max(number, 0), words, kind == "error"))
                if kind == "error":
                    loading.broken_clauses.setdefault(start, number)
    return loading
