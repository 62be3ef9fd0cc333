import stat
import urllib.error
import urllib.request

import pytest

from grader import api
from grader.errors import InputError
from grader.gradebook.store import StoredSubmission
from grader.results import Receipt
from grader.review import address
from grader.review.anonymise import BLANK, Anonymiser


def get(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url)


def test_the_address_is_needed_is_kept_apart_from_the_marks_and_can_be_changed(server):
    root, token = server.address.rstrip("/").rsplit("/", 1)
    assert root.startswith("http://127.0.0.1:")
    outside = (f"{token}/files/..%2Fgradebook.sqlite", f"{token}/files/../1", f"{token}/Q1/99/work")
    for path in "", "wrong/", "wrong/Q1/1/work", *outside:
        with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
            get(f"{root}/{path}")
    with pytest.raises(InputError, match="cannot be used: Address already in use"):
        api.review(server.folder, port=int(root.rpartition(":")[2]))
    server.stop()
    assert not any(token.encode() in file.read_bytes() for file in server.folder.rglob("*") if file.is_file())
    assert stat.S_IMODE(address._path(server.folder).parent.stat().st_mode) == 0o700
    with api.review(server.folder, new_address=True) as page:
        assert (page.address.startswith(root), token in page.address) == (True, False)
        with pytest.raises(urllib.error.HTTPError, match="403"):
            get(server.address)


def hiding(name, files=()):
    receipt = Receipt(name, {"canvas": "4021", "student": "z5123456"})
    return Anonymiser([("z5123456", StoredSubmission(receipt, dict.fromkeys(files, "")))])


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("Li Na", "% Li Na, 5123456", "% X, X"),
        ("Li Na", "By NA LI. np.linalg, dropna and na_values", "By X. np.linalg, dropna and na_values"),
        ("Nguyen, Minh Anh", "Saved as AnhNguyen_Assignment2.pdf", "Saved as X_Assignment2.pdf"),
        (
            "Tom Smith",
            r"C:/Users/TomSmith/a.csv C:\Users\toms\a /mnt/tom/a",
            r"C:/Users/X/a.csv C:\Users\X\a /mnt/X/a",
        ),
        ("Tom Smith", "This is Tom's tree (T. Smith). Thanks, Tom", "This is X's tree (X). Thanks, X"),
        ("Tom Smith", "# tom\nwrite to t.s@example.edu.au", "# X\nwrite to X"),
        ("José Núñez", "jose_nunez and Núñez, José", "X and X"),
        ("李娜", "作者李娜", "作者X"),
        (
            "",
            "**Name:** Jo Bloggs\nzID: 12\nName: age, dtype: int64",
            "**Name:** X\nzID: X\nName: age, dtype: int64",
        ),
        ("", 'NAME = "Jo Bloggs"\nname = "tree"', 'NAME = "X"\nname = "tree"'),
        ("Mark Short", "Mark Short\nMark", "X\nX"),
    ],
)
def test_who_wrote_the_work_is_hidden(name, text, shown):
    assert hiding(name).text(text) == shown.replace("X", BLANK)


@pytest.mark.parametrize(
    "text",
    [
        "Length = short: reads. Short trees get a mark.",
        "Mark each node, and keep it short.",
        "A short tree: short, short, long.",
        'f(Mark, A, [Short]) :- X is Mark.\nlength = {"short": 4021, "p": 0.5123456}\ny = A@B.T + w@x.dot(z)',
    ],
)
def test_nothing_else_is_hidden(text):
    assert hiding("Mark A. Short").text(text) == text


def test_one_part_of_a_name_is_hidden_in_a_files_name():
    hide = hiding("Mark Short", ["short_4021_part1.pdf", "shortest.pl"])
    assert (
        hide.text("`short_4021_part1.pdf` and `shortest.pl`")
        == f"`{BLANK}_{BLANK}_part1.pdf` and `shortest.pl`"
    )
