"""The helper files of a workspace: the student's other programs, which the main file may load."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.execution.workspace import Workspace
from grader.languages.runner import Unreadable
from grader.languages.text import source_text
from grader.results import HelperFile, LoadMessage

MOST_HELPERS = 200
"""How many are named in a result."""
LARGEST_SOURCE = 2 << 20
"""A larger one is left as it is, and its text is not kept."""


def in_utf_8(
    workspace: Workspace, suffix: str, is_declared: Callable[[bytes], object] = lambda _: False
) -> Workspace:
    """The workspace with each helper program as UTF-8, like the main file, unless its encoding `is_declared`."""
    converted = {}
    for path in workspace.files:
        if (
            path != workspace.main
            and path.lower().endswith(suffix)
            and workspace.size(path) <= LARGEST_SOURCE
        ):
            data = workspace.read(path)
            if (not data.isascii() or any(byte in data for byte in b"\r\0\x1a")) and not is_declared(data):
                with suppress(Unreadable):
                    converted[path] = source_text(path, data).encode()
    return workspace.with_files(converted)


def helper_files(workspace: Workspace, read: Iterable[str], suffix: str) -> tuple[HelperFile, ...]:
    """The student's own among the files that a run read. Those with the language's suffix have their text."""
    main = workspace.handed_in.get(workspace.main)
    paths = {
        workspace.handed_in[path]: path for path in map(workspace.path, read) if path in workspace.handed_in
    }
    helpers = []
    for name, path in [pair for pair in paths.items() if pair[0] != main][:MOST_HELPERS]:
        source = ""
        if path.lower().endswith(suffix) and workspace.size(path) <= LARGEST_SOURCE:
            with suppress(Unreadable):
                source = source_text(name, workspace.read(path))
        helpers.append(HelperFile(name, path, source))
    return tuple(helpers)


def named_as_handed_in(messages: Sequence[LoadMessage], workspace: Workspace) -> list[LoadMessage]:
    """Messages whose files, given from the working folder, have their names within the submission."""
    return [
        replace(message, file=workspace.handed_in.get(workspace.path(message.file), message.file[:200]))
        if message.file
        else message
        for message in messages
    ]
