import json
from pathlib import Path

import pytest

from grader.authoring.config import FileSettings
from grader.authoring.loading import load_assignment
from grader.submissions import Submission, choose_files, make_attempt, read_submission

SPECS = Path(__file__).parents[3] / "specs"

WANTED = {"one": FileSettings(names=("part1.ipynb", "part1.pdf")), "two": FileSettings(names=("part2.pl",))}


def chosen(folder):
    choices = choose_files(read_submission(folder), WANTED).values()
    return [" ".join(choice.taken.values()) or ("person" if choice.is_pending else 0) for choice in choices]


@pytest.mark.parametrize(
    ("files", "one", "two"),
    [
        (["part1.pdf", "part1.ipynb", "part2.pl", "old.pl"], "part1.ipynb part1.pdf", "part2.pl"),
        (["a/Part2.PL", "a/test.pl", "__MACOSX/a/Part2.PL", "a/._Part2.PL"], 0, "a/Part2.PL"),
        (["part1.ipynb", ".ipynb_checkpoints/part1-checkpoint.ipynb"], "part1.ipynb", 0),
        (["part2.pl.txt", "Report.pdf"], "Report.pdf", "part2.pl.txt"),
        (["Part2 (1).PL", "test.pl"], 0, "Part2 (1).PL"),
        (["part2-1.pl", "test.pl"], 0, "part2-1.pl"),
        (["part2.pl.pl", "test.pl"], 0, "part2.pl.pl"),
        (["part2 - Copy.pl", "test.pl"], 0, "part2 - Copy.pl"),
        (["part2-1.pl", "part2.pl"], 0, "part2.pl"),
        (["a/part2.pl", "a/old/part2.pl"], 0, "a/part2.pl"),
        (["part2-1.pl", "part2-2.pl"], 0, "person"),
        (["a/part2.pl", "b/part2.pl"], 0, "person"),
        (["part2 (1).pl", "starter/part2.pl"], 0, "person"),
        (["part2_test.pl", "duce.pl"], 0, "person"),
        (["duce.pl", "notes.txt"], 0, "duce.pl"),
        (["part1.pdf"], "part1.pdf", 0),
        (["z1.pdf", "z1.ipynb"], "z1.ipynb z1.pdf", 0),
        (["part1.pdf", "a.pl", "b.pl"], "part1.pdf", "person"),
        (["part1.docx", "part2.pl"], "person", "part2.pl"),
        (["part1.pdf", "code.zip"], "part1.pdf", "person"),
        (["part1.pdf", "code.rar"], "part1.pdf", "person"),
        (["part1.pdf", "scratch.ipynb"], "part1.pdf", 0),
        (["report.pdf", "scratch.ipynb"], "person", 0),
        (["work.txt"], "person", "person"),
    ],
)
def test_which_file_is_marked(make_class, tmp_path, files, one, two):
    assert chosen(make_class(tmp_path, {"ada": {name: name for name in files}}) / "ada") == [one, two]


def test_two_copies_of_one_file_need_no_person(make_class, tmp_path):
    make_class(tmp_path, {"ada": {"a/part2.pl": "same", "b/part2.pl": "same"}})
    assert chosen(tmp_path / "ada") == [0, "a/part2.pl"]


STARTER = (SPECS / "decision_trees" / "starter" / "trees.ipynb").read_text()
PROGRAM = (SPECS / "decision_trees" / "solution" / "trees.py").read_text()
WORK = json.dumps({"cells": [{"cell_type": "code", "source": PROGRAM}], "nbformat": 4})
BASICS = (SPECS / "prolog_basics" / "solution" / "basics.pl").read_text()


def saved_again(text):
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]) + "\n\n# Ada"
        cell |= {"outputs": [{"output_type": "stream", "text": "1"}], "execution_count": 3}
    return json.dumps(notebook, indent=3)


def choice_of(assignment, folder):
    return next(iter(make_attempt(load_assignment(assignment), read_submission(folder)).choices.values()))


@pytest.mark.parametrize("starter", [STARTER, saved_again(STARTER), ""], ids=["untouched", "run", "empty"])
@pytest.mark.parametrize(
    "name",
    ["trees-Copy1.ipynb", "trees (1).ipynb", "trees_final.ipynb", "my/trees.ipynb", "z1.ipynb", "trees.py"],
)
def test_a_starter_never_beats_the_work(make_class, tmp_path, starter, name):
    files = {"trees.ipynb": starter, name: PROGRAM if name.endswith(".py") else WORK, "check.py": "print(1)"}
    choice = choice_of("decision_trees", make_class(tmp_path, {"ada": files}) / "ada")
    assert (list(choice.taken.values()), choice.others) == ([name], ())


@pytest.mark.parametrize(
    ("files", "taken", "others"),
    [
        ({"basics.pl": "", "basics_final.pl": BASICS}, "basics_final.pl", ()),
        ({"basics.pl": "% To do.\n/* Soon. */", "mine.pl": BASICS}, "mine.pl", ()),
        ({"a.pl": "% To do.", "b.pl": BASICS}, "b.pl", ()),
        ({"basics-1.pl": "", "basics-2.pl": "% To do."}, "basics-1.pl", ()),
        ({"basics.pl": "", "notes.txt": "I ran out of time.", "hello.pl": "hi."}, "basics.pl", ()),
        ({"basics.pl": "", "a.pl": BASICS, "b.pl": BASICS + "hi."}, "person", ()),
        ({"basics.pl": "", "answers.txt": BASICS}, "person", ()),
        ({"basics.pl": "", "basics.docx": "PK"}, "person", ()),
        (
            {"basics.pl": "eval(1, 1).", "v2/basics.pl": BASICS, "hi.pl": "hi."},
            "basics.pl",
            ("v2/basics.pl",),
        ),
        ({"basics.pl": BASICS, "old/basics.pl": BASICS, "starter.pl": "% To do."}, "basics.pl", ()),
    ],
)
def test_what_a_file_holds_counts(make_class, tmp_path, files, taken, others):
    choice = choice_of("prolog_basics", make_class(tmp_path, {"ada": files}) / "ada")
    assert (" ".join(choice.taken.values()) or choice.is_pending * "person", choice.others) == (taken, others)


def test_a_pdf_beside_the_starter_is_the_work(make_class, pdf, tmp_path):
    starter = (SPECS / "comp3411" / "starter" / "part1.ipynb").read_text()
    folder = make_class(tmp_path, {"ada": {"part1.ipynb": starter, "part1.pdf": pdf("My tree")}}) / "ada"
    assert choice_of("comp3411", folder).taken == {"part1.pdf": "part1.pdf"}


def test_a_notebook_saved_as_a_program_is_pending(marker_for, python_assignment, notebook):
    result = marker_for(python_assignment)({"work.py": notebook("answer = 42")})
    assert result.pending == 2
    assert "holds a notebook" in result.files[0].problem


def test_the_summary_says_where_another_file_could_have_been_the_answer(
    make_assignment, make_class, run_grader, tmp_path
):
    right, wrong = "double(X, Y) :- Y is 2 * X.", "double(X, X)."
    students = {
        "ada": {"double.pl": wrong, "double_final.pl": right},
        "bo": {"double.pl": right, "double_old.pl": wrong},
        "cy": {"double.pl": ":- consult(mine).", "mine.pl": wrong},
    }
    said = run_grader(
        "grade", make_assignment(), make_class(tmp_path / "class", students), "--out", tmp_path / "marks"
    )
    assert "could be the answer: ada (double.pl was marked, not double_final.pl)." in " ".join(
        said.stdout.split()
    )
    assert "not <code>double_final.pl</code>" in (tmp_path / "marks" / "index.html").read_text()


def test_thousands_of_copies_are_chosen_among(tmp_path):
    (path := tmp_path / "part2.pl").touch()
    files = dict.fromkeys((f"v{number}/part2.pl" for number in range(9000)), path)
    assert choose_files(Submission("ada", files), WANTED)["two"].taken == {"part2.pl": "v0/part2.pl"}
