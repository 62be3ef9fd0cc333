import os

import pytest

from grader.assignment.config import FileSettings
from grader.intake import choose_files, read_class, read_submission

WANTED = {"one": FileSettings(names=("part1.ipynb", "part1.pdf")), "two": FileSettings(names=("part2.pl",))}


@pytest.mark.parametrize(
    ("files", "one", "two"),
    [
        (["part1.pdf", "part1.ipynb", "part2.pl", "old.pl"], "part1.ipynb part1.pdf", "part2.pl"),
        (["a/Part2.PL", "a/test.pl", "__MACOSX/a/Part2.PL", "a/._Part2.PL"], 0, "a/Part2.PL"),
        (["part2.pl.txt", "Report.pdf"], "Report.pdf", "part2.pl.txt"),
        (["duce.pl", "notes.txt"], 0, "duce.pl"),
        (["part1.pdf"], "part1.pdf", 0),
        (["part1.pdf", "a.pl", "b.pl"], "part1.pdf", "person"),
        (["part1.docx", "part2.pl"], "person", "part2.pl"),
        (["part1.pdf", "code.zip"], "part1.pdf", "person"),
        (["part1.pdf", "scratch.ipynb"], "part1.pdf", 0),
        (["report.pdf", "scratch.ipynb"], "person", 0),
        (["work.txt"], "person", "person"),
    ],
)
def test_which_file_is_marked(make_class, tmp_path, files, one, two):
    submission = read_submission(make_class(tmp_path, {"ada": dict.fromkeys(files, "")}) / "ada")
    choices = choose_files(submission, WANTED).values()
    assert [
        " ".join(choice.taken.values()) or ("person" if choice.for_a_person else 0) for choice in choices
    ] == [one, two]


def test_loose_files_are_named_and_the_output_folder_is_no_student(make_class, tmp_path):
    make_class(tmp_path, {"ada": {}, "marks": {}, ".git": {}, os.fsdecode(b"caf\xe9"): {}})
    (tmp_path / "z1.pl").touch()
    submissions, loose = read_class(tmp_path, skip=tmp_path / "marks")
    assert ([submission.student for submission in submissions], loose) == (["ada", "caf\\xe9"], ["z1.pl"])
