"""Tells whether a wrong reply might have been right on the student's own machine."""

import re
from collections.abc import Iterable

from grader.languages.prolog.loading import Loading

ABSENT = re.compile(r"source_sink `(?P<library>library\()?(?P<name>.*)' does not exist")
REFUSED = re.compile(
    r"No permission to (?:\w+ )+(?:source_sink|file|directory|temporary_file|shared_object|process)\b"
    r"|\b(?:process_create|open_shared_object|tcp_\w+|socket_create|http_open)/\d|Socket error"
    r"|Could not find executable file"
)
ERROR = re.compile(r"(?:^|\t)error (.*)", re.MULTILINE)
UNDEFINED = "` is called, but is not defined"


def environment_error(replies: str, names: Iterable[str], loading: Loading) -> str:
    """Why a batch's wrong answers are pending, if they are. Its probe calls the predicates with these `names`.

    A file that could not be loaded matters only where something that it may have held is missed.
    """
    errors = dict.fromkeys(ERROR.findall(replies)) if "error " in replies else ()
    for error in errors:
        if cause := _cause(error):
            return f"A call {cause} The answer may be right on the student's own machine."
    for message in loading.messages:
        if message.is_error and (cause := _cause(message.text)):
            is_library = bool((absent := ABSENT.search(message.text)) and absent["library"])
            if (
                any(UNDEFINED in error for error in errors)
                or any("Syntax error" in other.text for other in loading.messages)
                or (
                    not is_library
                    and (replies.startswith("undefined ") or loading.exposed.intersection(names))
                )
            ):
                place = f"Line {message.line}{f' of {message.file}' if message.file else ''}"
                return f"{place} {cause} The answer may be right on the student's own machine."
    return ""


def _cause(error: str) -> str:
    if absent := ABSENT.search(error):
        if absent["library"]:
            return f"needs `library({absent['name']}`, which is not installed here."
        return f"needs the file `{absent['name'].strip(chr(39))}`, which is not among those handed in."
    return f"does what marking does not allow ({error.rstrip('.')})." if REFUSED.search(error) else ""
