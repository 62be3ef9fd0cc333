import pytest

from grader.authoring.config import FileSettings
from grader.submissions import choose_files, read_submission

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
