import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.c45.kernels.scores import gain_ceiling
from reference.data import Attribute, Dataset, read_dataset
from reference.errors import InputError
from reference.j48 import Options, learn_j48
from reference.textbook import information_gain
from reference.trees import from_text, same_function

GENERATED = Path(__file__).parent / "generated"


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True, check=True
    )


@pytest.mark.parametrize("flags", ["", "-U", "-B", "-R"])
def test_the_tree_predicts_what_the_model_does_and_its_text_reads_back(flags):
    data = read_dataset(GENERATED / "whole.arff")
    model = learn_j48(data, Options.from_flags(flags))
    tree = model.tree
    assert [tree.predict(row) for row in data.rows()] == [
        data.classes[c] for c in model.probabilities(data).argmax(axis=1)
    ]
    assert (len(tree.leaves()), tree.size) == (model.leaf_count, model.size)
    assert same_function(from_text(str(tree)), tree)
    assert from_text(str(model)).size == model.size


def test_a_deep_tree_needs_no_deep_stack():
    x = np.arange(1500 * 26, dtype=float)
    data = Dataset.from_columns(
        [(Attribute("x"), x), (Attribute("c", "nominal", ("a", "b")), x // 26 % 2)], 1
    )
    model = learn_j48(data, Options(mdl_correction=False))
    assert model.tree.depth == 1499
    assert np.array_equal(model.probabilities(data).argmax(axis=1), data.y)
    unknown = Dataset.from_columns([(attribute, np.array([np.nan])) for attribute in data.attributes], 1)
    assert model.probabilities(unknown)[0] == pytest.approx([0.5, 0.5])


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 500)), min_size=2, max_size=4))
def test_the_shortcut_never_passes_over_a_better_cut(cells):
    table = np.array([(1, 1), *cells], float).T
    left, counts = np.append(table[0], table[0].sum()), np.append(table.sum(axis=0), table.sum())
    assert gain_ceiling.py_func(left, counts, table.sum()) >= information_gain(table)


@pytest.mark.parametrize(
    "flags",
    [
        "-U -S",
        "-U -R",
        "-U -C 0.1",
        "-R -C 0.1",
        "-N 4",
        "-Q 2",
        "-C 1",
        "-C x",
        "-M",
        "-M -1",
        "-R -N 1",
        "-Z",
    ],
)
def test_flags_that_make_no_sense_are_refused(flags):
    with pytest.raises(InputError, match=[word for word in flags.split() if word[1:].isalpha()][-1]):
        Options.from_flags(flags)


@pytest.mark.parametrize(
    ("declarations", "row", "cause"),
    [
        ("a string|c {y}", "x,y", "cannot test 'a'"),
        ("a {x}|c real", "x,1", "needs labels"),
        ("a {x}|c {y}", "x,?", "nothing to learn"),
    ],
)
def test_data_that_it_cannot_learn_from_is_refused(saved, declarations, row, cause):
    header = "".join(f"@attribute {line}\n" for line in declarations.split("|"))
    with pytest.raises(InputError, match=cause):
        learn_j48(read_dataset(saved("t.arff", f"{header}@data\n{row}\n")))


def test_importing_it_loads_all_that_it_needs_and_no_answers():
    code = """
import sys, pandas, reference.j48
from numba.core import event
before = {name for name in sys.modules if name.startswith(("reference", "numba"))}
with event.install_recorder("numba:compiler_lock") as compiling:
    for options in ({}, {"reduced_error_pruning": True, "laplace": True}):
        X = pandas.DataFrame({"a": ["x", "y", None] * 4, "b": range(12)})
        model = reference.j48.J48Classifier(**options).fit(X, list("pqp") * 4)
        model.predict(X), model.predict(X[:1]), str(model.model_), model.tree_._repr_svg_()
assert not compiling.buffer
assert before == {name for name in sys.modules if name.startswith(("reference", "numba"))}
print(*before)
"""
    done = python(code)
    assert "Compiling" not in done.stderr
    assert not [
        name for name in done.stdout.split() if name.startswith(("reference.adult", "reference.textbook"))
    ]


def test_compiles_once_outside_the_package_and_again_when_a_helper_changes(tmp_path):
    package = tmp_path / "demo"
    package.mkdir()
    (package / "inner.py").write_text(
        "from reference.compiled import helper\n@helper\ndef value(): return 1\n"
    )
    (package / "outer.py").write_text(
        "from reference.compiled import kernel\nfrom demo.inner import value\n@kernel()\ndef run(): return value()\n"
    )

    def run():
        places = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = python("from demo.outer import run; print(run())", PYTHONDONTWRITEBYTECODE="1", **places)
        return done.stdout.strip(), "Compiling" in done.stderr

    assert [run(), run()] == [("1", True), ("1", False)]
    (package / "inner.py").write_text((package / "inner.py").read_text().replace("1", "2"))
    assert run() == ("2", True)
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_text("a file, so that no cache can be made here")
    assert run() == ("2", True)
    assert sorted(path.name for path in package.iterdir()) == ["inner.py", "outer.py"]
