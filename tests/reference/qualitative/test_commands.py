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


def falling(time="t", written=str):
    """A ball thrown upwards. The times are uneven, so that x' = v fails if they are taken for equal steps."""
    times = [*range(1, 40), *range(40, 120, 4)]
    return f"{time},x,v\n" + "".join(f"{written(t)},{t * (130 - t)},{130 - 2 * t}\n" for t in times)


@pytest.mark.parametrize(
    ("time", "written"),
    [
        ("day", str),
        ("t", lambda t: f"{t / 10} s"),
        ("t", lambda t: f"09:{t // 60:02}:{t % 60:02}"),
        ("t", lambda t: f"{9 + t // 60}:{t % 60:02}"),
    ],
)
def test_qde_keeps_the_spacing_of_times_however_they_are_written(command, saved, time, written):
    def learned(text, time):
        return command("qde", saved("ball.csv", text), "--time", time).out

    assert "deriv(x,v)" in learned(falling(), "t") == learned(falling(time, written), time)
    assert "deriv(x,v)" not in learned(falling("t", "frame{}".format), "t")


def test_qde_does_not_read_an_ignored_column(command, saved):
    remarks = ["Remarks", "OK", *["ok"] * 99]
    text = "".join(f"{line},{remark}\n" for line, remark in zip(falling().split(), remarks, strict=False))
    done = command("qde", saved("a.csv", text), "--states", "--ignore", "Remarks")
    assert (done.status, done.out) == (0, command("qde", saved("b.csv", falling()), "--states").out)


def test_qde_says_how_it_understood_the_units(command, saved):
    done = command("qde", saved("a.csv", "t,x （m）,v (M/S)\n0,+/inc,+/dec\n"), "--states")
    assert "x (meter), v (molar / siemens)." in done.err


def test_qde_tests_and_simulates_a_model(command, spring):
    assert "It rejects +/std 0/dec" in command("qde", spring, "--model", "deriv(X,V) deriv(V,A) M0+(X,A)").out
    simulated = command("qde", "--example", "u-tube", "--simulate").out
    assert "Behaviour 1" in simulated
    assert "Behaviour 2" not in simulated


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("t,x\n0,1\n1,2\n", [], "at least 5 values"),
        ("t,x,v\n" + "".join(f"{t},{t}.5 m,1\n" for t in range(12)), [], "'x' holds labels (0.5 m"),
        ("t,x\n0,+/inc\n1,+/up\n", [], "on line 3"),
        ("t,x (parsnips)\n0,+/inc\n", [], "is not a unit"),
        ("t,x\n0,+/inc\n", ["--model", "derive(x,v)"], "no constraint 'derive'"),
    ],
)
def test_qde_names_the_cause(command, saved, content, flags, cause):
    done = command("qde", saved("trace.csv", content), *flags)
    assert (done.status, cause in done.err) == (2, True)
