import doctest
import re
from pathlib import Path

import pytest

from grader import api

ROOT = Path(__file__).resolve().parents[1]


def test_the_guides_example_marks_a_class(tmp_path, make_class):
    blocks = re.findall(
        r"`([\w./]+)`:\n\n```\w+\n(.*?)```", (ROOT / "docs" / "authoring.md").read_text(), re.DOTALL
    )
    make_class(tmp_path, {"doubling": dict(blocks)})
    programs = {"ada": "double(X, Y) :- Y is X + X.", "bo": "double(X, Y) :- Y is abs(X + X)."}
    make_class(tmp_path / "class", {name: {"double.pl": program} for name, program in programs.items()})
    assert [
        row.total for row in api.grade(tmp_path / "doubling", tmp_path / "class", tmp_path / "marks").rows
    ] == [2, 0]


def test_the_duce_example():
    assert doctest.testfile(str(ROOT / "docs" / "duce.md"), module_relative=False) == (0, 2)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
