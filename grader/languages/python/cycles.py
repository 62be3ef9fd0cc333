"""In a run with the longer limit, ends a call at once if one of its loops comes back to a state that it was in.

Only a function that can reach nothing but its own plain data is watched, so such a loop can never end.
"""

import dis
import marshal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from grader.languages.python.loops import READERS
from grader.languages.python.reply import allow_cpu
from grader.languages.python.stacks import is_students

MOST_EVENTS = 5000
"""Calls and lines. A watched line is slow, so only the start of a call is watched."""
LARGEST_STATE = 10_000
OUTSIDE = "IMPORT_NAME", "STORE_GLOBAL", "DELETE_GLOBAL", "YIELD_VALUE", "LOAD_BUILD_CLASS"


@contextmanager
def ending_cycles() -> Iterator[None]:
    """Watch the student's functions that are called within."""
    sys.settrace(_Watch().enter)
    try:
        yield
    finally:
        sys.settrace(None)


class _Watch:
    def __init__(self) -> None:
        self._events = 0

    def _is_over(self) -> bool:
        self._events += 1
        if self._events > MOST_EVENTS:
            sys.settrace(None)
        return self._events > MOST_EVENTS

    def enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if self._is_over() or not is_students(code.co_filename) or code.co_freevars:
            return None
        if not _is_closed(code, frame.f_globals):
            return None
        # A `for` loop has a place in its sequence, which no variable shows. So its next item starts the search afresh.
        steps = [
            instruction.offset
            for instruction in dis.get_instructions(code)
            if instruction.opname == "FOR_ITER"
        ]
        iterating = {
            *steps,
            *(offset - 2 for offset in steps if code.co_code[offset - 2] == dis.EXTENDED_ARG),
        }
        seen: dict[int, set[bytes]] = {}

        def step(frame: FrameType, event: str, _argument: object) -> Any:
            if event != "line" or self._is_over() or not (state := _state(frame)):
                return None
            for later in [offset for offset in seen if offset > frame.f_lasti]:
                del seen[later]
            states = seen.setdefault(frame.f_lasti, set())
            if state in states and frame.f_lasti not in iterating:
                allow_cpu(0.001)
                return None
            states.add(state)
            return step

        return step


def _is_closed(code: CodeType, names: Mapping[str, object]) -> bool:
    for instruction in dis.get_instructions(code):
        name = instruction.argval
        if instruction.opname in OUTSIDE or (isinstance(name, CodeType) and not _is_closed(name, names)):
            return False
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME") and (name not in READERS or name in names):
            return False
    return True


def _state(frame: FrameType) -> bytes:
    """The variables, or nothing if they are large or are not all plain data."""
    try:
        state = marshal.dumps(dict(frame.f_locals))
    except ValueError:
        return b""
    return state if len(state) <= LARGEST_STATE else b""
