import pytest

from grader.api.planning import plan_for
from grader.authoring.loading import load_assignment
from grader.grading.preloading import for_one_run


@pytest.mark.parametrize(
    ("code", "encoding", "kept"),
    [
        ("import math", "utf-8", ()),
        ("import pandas as pd", "utf-16", ("pandas",)),
        ("from pandas import Series\nSeries([1]).hist()", "utf-8", ("pandas", "matplotlib.pyplot")),
    ],
)
def test_one_run_preloads_only_what_the_work_may_use(tmp_path, code, encoding, kept):
    (work := tmp_path / "rules.py").write_text(code, encoding)
    plan = plan_for(load_assignment("rule_learning", public_only=True))
    assert for_one_run(plan, [work]).assignment.config.python.preload == kept
    assert plan.assignment.config.python.preload == ("pandas", "matplotlib.pyplot")


@pytest.mark.parametrize(
    ("code", "lent"),
    [
        ("# See reference.j48\nimport sklearn", ("reference",)),
        ("from reference.j48 import *", ("reference.j48",)),
    ],
)
def test_lent_modules_are_loaded_only_for_work_that_imports_them(tmp_path, code, lent):
    (work := tmp_path / "work.py").write_text(code)
    plan = plan_for(load_assignment("comp3411", public_only=True), slots=())
    assert for_one_run(plan, [work]).assignment.config.python.lend == lent
