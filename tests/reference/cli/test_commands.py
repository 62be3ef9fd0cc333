import json
import subprocess
import sys
from pathlib import Path

import pytest

from reference.textbook import TABLES

READING, WEATHER = TABLES / "reading.csv", TABLES / "weather.csv"
WHOLE = Path(__file__).parents[1] / "j48/generated/whole.arff"


def test_tree_under_a_fixed_order(command):
    status, out, err = command("tree", READING, "--order", "Author,Thread,Length,WhereRead")
    assert (status, "'Example' names the rows" in err) == (0, True)
    assert out.startswith("Author = known\n|   Thread = new\n|   |   Length = long: skips (3.0)\n")
    assert out.endswith(
        "Leaves: 6. Size: 11. It fits 18 of 18 examples.\n"
        "Functions that fit the examples: 16.\n"
        "e19 has no class. The tree says: reads\n"
        "e20 has no class. The tree says: skips\n"
        "It is not the same function as the greatest-gain tree.\n"
        "  On Author=unknown, Thread=new, Length=long, WhereRead=home it says reads, not skips.\n"
    )


def test_tree_compares_two_orders(command):
    b = ("tree", READING, "--order", "where_read, thread, length, author")
    assert "It is the same function as the greatest-gain tree." in command(*b).out
    assert "not the same function as the tree under" in command(*b, "--compare", "Author,Thread,Length").out


def test_tree_in_other_forms(command, tmp_path):
    assert json.loads(command("tree", WEATHER, "--json").out)["Outlook"]["Overcast"] == "Yes"
    assert "if Outlook = Sunny and Humidity = Low then Yes\n" in command("tree", WEATHER, "--rules").out
    assert command("tree", READING, "--functions").out.count("\nFunction ") == 16
    command("tree", WEATHER, "--svg", tmp_path / "tree.svg")
    assert ">Overcast</text>" in (tmp_path / "tree.svg").read_text()


def test_j48_draws_its_tree(command, tmp_path):
    assert command("j48", "-t", WEATHER, "--svg", tmp_path / "tree.svg").status == 0
    assert ">Yes (4)</text>" in (tmp_path / "tree.svg").read_text()


def test_evaluate_j48_is_the_j48_command(command):
    expected = command("j48", "-t", WHOLE, "-M", "5", "-x", "3", "-B").untimed
    assert expected.startswith("\nOptions: -M 5 -B \n")
    assert command("evaluate", "j48", "-M", "5", WHOLE, "--folds", "3", "-B").untimed == expected


@pytest.mark.parametrize(("learner", "correct"), [("majority", 9), ("tree", 14)])
def test_evaluate_knows_other_learners(command, learner, correct):
    out = command("evaluate", learner, WEATHER, "-T", WEATHER, "-v").out
    assert f"Correctly Classified Instances {correct:11} " in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tree", "absent.csv"], "Cannot read absent.csv"),
        (["tree", READING, "--order", "Autor"], "Did you mean 'Author'?"),
        (["tree", READING, "--order", "Author", "--select", "gain"], "Give one of them"),
        (["tree", READING, "--svg", READING], "ends in .svg"),
        (["tree", WEATHER, "--functions"], "At most 1024"),
        (["j48", "-t", WEATHER, "-x", "15"], "14 rows cannot make 15 folds"),
        (["j48", "-t", WEATHER, "-c", "9"], "no column 9"),
        (["j48", "-t", WHOLE, "-c", "1"], "needs labels"),
        (["j48", "-t", WEATHER, "-U", "-R"], "Drop one"),
        (["j48", "-t", WEATHER, "-T", READING], "no column 'Class'"),
        (["evaluate", "forest", WEATHER], "invalid choice"),
        (["adult", TABLES], "There is no adult.data"),
    ],
)
def test_wrong_use_exits_2_with_the_cause(command, arguments, cause):
    status, out, err = command(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_our_own_fault_exits_3_without_a_traceback(command, monkeypatch):
    monkeypatch.delenv("REFERENCE_DEBUG", raising=False)
    monkeypatch.setattr("reference.textbook.learn_tree", lambda *_: 1 / 0)
    status, _, err = command("tree", WEATHER)
    assert (status, "our fault" in err, "Traceback" in err) == (3, True, False)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy"}),
        (["tree", str(WEATHER)], {"numba", "pandas"}),
        (["j48", "-t", str(WEATHER)], {"pandas", "sklearn", "reference.cli.qde"}),
    ],
)
def test_commands_import_only_what_they_use(arguments, unwanted):
    code = f"import sys; from reference.cli import main; assert main({arguments}) == 0; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1].split()
    assert "reference.cli" in modules
    assert unwanted.isdisjoint(modules)
