"""A loop is ended early only if it can never end."""

from textwrap import indent

import pytest

from grader.languages.python.cycles import ending_cycles
from grader.languages.python.stacks import cell_file


class Ended(BaseException):
    pass


def end(_seconds):
    raise Ended


def call(body, monkeypatch):
    names = {"outside": [0] * 50}
    exec(compile(f"def f(xs):\n{indent(body, '    ')}\n    return 'done'", cell_file(1), "exec"), names)
    monkeypatch.setattr("grader.languages.python.cycles.allow_cpu", end)
    with ending_cycles():
        return names["f"]([3, 1, 2])


@pytest.mark.parametrize(
    "body",
    [
        "while xs:\n    xs.append(xs.pop(0))",
        "while xs:\n    for x in xs:\n        if x > 2:\n            xs.remove(x)",
        "n = 1\nwhile True:\n    n = n % 2 + 1",
    ],
)
def test_a_loop_whose_variables_repeat_is_ended(body, monkeypatch):
    with pytest.raises(Ended):
        call(body, monkeypatch)


@pytest.mark.parametrize(
    "body",
    [
        "for x in [0] * 50:\n    pass",
        "for x in [0] * 50:\n    n = 0\n    while n < 2:\n        n += 1",
        "for x in [0] * 50:\n" + "    n = 0\n" * 200 + "    pass",
        "n = max(0,\n        len(xs),\n        1)",
        "n = [x for x in [0] * 50]",
        "while outside:\n    outside.pop()",
        "it = (x for x in [0] * 50 + [1])\nwhile not it.send(None):\n    pass",
        "n = 0\nwhile n < 10_000:\n    n += 1",
    ],
)
def test_a_loop_that_ends_is_left_alone(body, monkeypatch):
    assert call(body, monkeypatch) == "done"


def test_the_mark_of_such_a_loop_is_final(marker_for, python_assignment):
    source = "def double(x):\n    while x:\n        x = x % 2 + 1\n"
    check = marker_for(python_assignment)({"work.py": source}).checks[0]
    assert check.outcome == "failed"
    assert "processor time" in check.failures[0].why
