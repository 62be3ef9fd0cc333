"""`reference quin` and `reference qde`."""

from itertools import product
from xml.etree import ElementTree

import pandas as pd
import pytest

from reference.qualitative.qde.systems import SPRING

SADDLE = "z,x,y\n" + "".join(
    f"{x * x - y * y},{x},{y}\n" for x, y in product([-3, -2, -1, 1, 2, 3], repeat=2)
)


def test_quin_prints_a_leaf_a_line_and_draws(command, saved, tmp_path):
    pictures = "--svg", tmp_path / "tree.svg", "--plot", tmp_path / "regions.png"
    done = command("quin", saved("saddle.csv", SADDLE), "--target", "z", *pictures)
    assert done.out.splitlines() == [
        "x <= 0",
        "|   y <= 0: M-,+(x,y) (9.0)",
        "|   y > 0: M-,-(x,y) (9.0)",
        "x > 0",
        "|   y <= 0: M+,+(x,y) (9.0)",
        "|   y > 0: M+,-(x,y) (9.0)",
    ]
    assert "M+,-(x,y)" in "".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    assert (tmp_path / "regions.png").read_bytes().startswith(b"\x89PNG")


def test_quin_splits_on_a_label(command, saved):
    rows = (f"{gear},{x},{x * sign}\n" for gear, sign in [("ahead", 1), ("back", -1)] for x in range(-9, 9))
    done = command("quin", saved("gears.csv", "gear,x,y\n" + "".join(rows)))
    assert done.out.splitlines() == ["gear = ahead: M+(x) (18.0)", "gear != ahead: M-(x) (18.0)"]


def test_ep_quin_says_when_an_outlier_blinds_it(command, saved):
    path = saved("t.csv", "x,z\n" + "".join(f"{x},{x * x}\n" for x in [*range(-10, 11), 5000]))
    assert "Half of the values of 'x'" in command("quin", path, "--method", "ep").err
    assert "Half of" not in command("quin", path).err


def test_quin_refuses_a_class_of_labels(command, saved):
    done = command("quin", saved("t.csv", "x,y\n1,low\n2,high\n"))
    assert (done.status, "neither rise nor fall" in done.err) == (2, True)


@pytest.fixture
def spring(saved):
    runs = pd.concat(map(pd.DataFrame, SPRING.traces(noise=0.002)))
    return saved("spring.csv", runs.rename(columns={"X": "X (m)", "V": "V (m/s)"}).to_csv(index=False))


@pytest.mark.parametrize("learner", ["qoph", "ilp", "qsi", "regions"])
def test_qde_learns_from_numbers(command, spring, learner):
    done = command("qde", spring, "--learner", learner)
    assert "deriv(X,V)" in done.out
    assert "It accepts 9 of 81 states, and 9 of the 9 seen." in done.out


def test_qde_reads_the_states_that_it_prints(command, spring, saved):
    states = saved("states.csv", command("qde", spring, "--states").out)
    assert command("qde", states).out == command("qde", spring).out.replace("H1 = dV", "H1")


def test_qde_tests_and_simulates_a_model(command, spring):
    assert "It rejects +/std 0/dec" in command("qde", spring, "--model", "deriv(X,V) deriv(V,A) M0+(X,A)").out
    simulated = command("qde", "--example", "u-tube", "--simulate").out
    assert "Behaviour 1" in simulated
    assert "Behaviour 2" not in simulated


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("t,x\n0,1\n1,2\n", [], "at least 5 values"),
        ("t,x\n0,+/inc\n1,+/up\n", [], "on line 3"),
        ("t,x (parsnips)\n0,+/inc\n", [], "is not a unit"),
        ("t,x\n0,+/inc\n", ["--model", "derive(x,v)"], "no constraint 'derive'"),
    ],
)
def test_qde_names_the_cause(command, saved, content, flags, cause):
    done = command("qde", saved("trace.csv", content), *flags)
    assert (done.status, cause in done.err) == (2, True)
