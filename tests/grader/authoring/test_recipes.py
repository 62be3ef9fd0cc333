"""The manual's recipes, built into one assignment."""

import re
from pathlib import Path

import pytest

from grader import api

PAGE = (Path(__file__).parents[3] / "docs" / "recipes.md").read_text()


def build(folder, page):
    for name, text in re.findall(
        r"^(?:Start|Add to) `(.+?)`[^\n]*:\n\n```\w*\n(.*?)```", page, re.MULTILINE | re.DOTALL
    ):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(f"{text}\n\n")
    return folder


def marks(result):
    return {check.id: float(check.earned) for check in result.checks if check.outcome != "pending"}


def test_the_recipes_pass_right_work_and_fail_each_slip(tmp_path, marker_for):
    folder = build(tmp_path / "recipes", PAGE.partition("## PyTorch")[0])
    right = {path.name: path.read_text() for path in (folder / "solution").iterdir()}
    full = {
        "Q1-clusters": 1,
        "Q2-counts": 3,
        "Q2-stops": 1,
        "Q3-predicts": 1,
        "Q4-slopes": 1,
        "Q5-curve": 1,
        "Q6-held_out": 2,
    }
    mark = marker_for(folder)
    assert marks(mark(right)) == full

    other = {
        "work.py": right["work.py"].replace("x > sum", "x < sum").replace("plt.show()", "plt.close()"),
        "Predictions (1).csv": "\ufeffLabel;ID\r\nyes;3.0\r\nno;2\r\nno;1\r\nyes;0\r\n",
    }
    assert marks(mark(other)) == full

    slips = {
        "len(xs))": "len(sorted(xs)))",
        "n, 0, -1": "min(n, 4), 0, -1",
        " + self.shift": "",
        "2e-6": "1e-6",
        "(losses)\n": "([1])\n",
    }
    wrong = {"work.py": right["work.py"], "predictions.csv": "id,label\n0,yes\n"}
    for old, new in slips.items():
        wrong["work.py"] = wrong["work.py"].replace(old, new)
    result = mark(wrong)
    assert marks(result) == dict.fromkeys(full, 0) | {"Q2-counts": 2, "Q2-stops": 1}
    assert result.checks[-1].failures[0].why == "The file lacks 3 of the 4 rows, starting with id `1`."
    assert result.checks[4].failures[0].query == "slope(lambda x: math.sin(x) * x, 2.0)"


@pytest.mark.slow
def test_the_whole_page_is_a_valid_assignment_where_there_is_pytorch(tmp_path):
    pytest.importorskip("torch", reason="PyTorch is not installed")
    page = PAGE.replace('"matplotlib"]', '"matplotlib", "torch"]\npython.preload = ["torch"]')
    findings = api.verify(build(tmp_path / "recipes", page), jobs=1).findings
    assert [fault for finding in findings for fault in finding.faults] == []
    assert "8 checks" in [finding.extent for finding in findings]
