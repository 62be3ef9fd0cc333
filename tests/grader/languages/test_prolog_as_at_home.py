"""A program gives the same answers in the runner as in plain `swipl`."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from grader.authoring.config import LimitSettings
from grader.execution.workspace import Workspace
from grader.languages import languages
from grader.languages.prolog.install import find_swipl
from grader.languages.runner import Batch, Context
from grader.prolog import predicate
from grader.prolog.matching import alike_in_turn

_, *PARTS = re.split(
    r"^=== (.*)\n", Path(__file__).with_name("prolog_programs.txt").read_text("utf-8"), flags=re.M
)
PROGRAMS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
PROBE = predicate("t", outputs=1)
AT_HOME = """
open('answers.txt', write, _out, [encoding(utf8)]),
catch(( forall(t(_x), (
            copy_term(_x, _value, _goals),
            (   bagof(_bare, [_goal, _m]^(lists:member(_goal, _goals), strip_module(_goal, _m, _bare)), _all)
            ->  write_canonical(_out, ([_value] :- _all))
            ;   write_canonical(_out, [_value])
            ),
            put_char(_out, '\\t') )),
        write(_out, done) ), _, write(_out, error)),
close(_out)
"""


@pytest.fixture(scope="module")
def runner():
    opened = languages()["prolog"].open_runner([], Context(LimitSettings(), (), "auto"))
    yield opened
    opened.close()


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_answers_are_those_of_swipl(name, runner, make_class, tmp_path):
    parts = ["work.pl", *re.split(r"^--- (.*)\n", PROGRAMS[name], flags=re.M)]
    files = {path: text.encode() for path, text in zip(parts[::2], parts[1::2], strict=True)}
    home = make_class(tmp_path, {"home": files}) / "home"
    command = [find_swipl().executable, "-f", "none", "-g", AT_HOME, "-t", "halt", "work.pl"]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run(
        command, cwd=home, env=environment, input=b"", capture_output=True, timeout=60, check=False
    )
    expected = PROBE.read((home / "answers.txt").read_text("utf-8"))
    assert expected or expected.trouble

    batch = Batch(PROBE, ("[]",))
    run = runner.run(Workspace("work.pl", files), [batch])
    [answers] = map(PROBE.read, run.replies[batch].lines)
    seen = f"{PROBE.show(expected)}\n{PROBE.show(answers)}\n{answers.detail}\n{run.file.messages}"
    assert (len(answers), bool(answers.trouble)) == (len(expected), bool(expected.trouble)), seen
    assert all(map(alike_in_turn, answers, expected)), seen
