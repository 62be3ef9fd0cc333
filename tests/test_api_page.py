import doctest
import inspect
import runpy
from pathlib import Path

import pytest

MAKER = runpy.run_path(str(Path(__file__).resolve().parents[1] / "docs" / "make_api.py"))
ENTRIES = [entry for module in MAKER["MODULES"] for entry in MAKER["entries"](module)]
NEVER_BUILT_BY_AUTHORS = {"Check", "Ending", "Goal", "Predicate"}


def test_the_page_is_up_to_date():
    assert MAKER["PAGE"].read_text(encoding="utf-8") == MAKER["page"](), "Run `make docs`."


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: f"{entry.module}.{entry.name}")
def test_a_public_name_has_its_parameters_and_an_example_that_runs_alone(entry):
    assert entry.summary
    value = entry.value
    if entry.name in NEVER_BUILT_BY_AUTHORS or getattr(value, "__name__", "") != entry.name:
        return  # Constants and type aliases need only a summary too.

    has_own_parameters = inspect.isfunction(value) or {"__init__", "__new__"} & vars(value).keys()
    parameters = list(inspect.signature(value).parameters) if has_own_parameters else []
    assert [name.lstrip("*") for name in entry.rows("Args")] == parameters

    example = doctest.DocTestParser().get_doctest(entry.sections["Example"], {}, entry.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 1) == (0, True)
