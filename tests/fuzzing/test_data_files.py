"""Data files and trees."""

import pytest

from reference.data import read_dataset
from reference.errors import InputError
from reference.trees import from_text, to_text

ARFF = [
    """% A comment
@relation loans
@attribute age numeric
@attribute 'home town' {'São Paulo', Köln, "a\\"b", '?'}
@attribute joined date "yyyy-MM-dd HH:mm z"
@attribute note string
@attribute class {good, bad}
@data
34,'São Paulo','2021-03-14 10:00 UTC',hi,good
?,Köln,?,'x y',bad,{2.5}
{0 51, 1 Köln, 4 bad} % sparse
""",
    "@relation r\n@attribute bag relational\n@attribute f real\n@end bag\n@attribute c {a,b}\n@data\n'1\\n2',a\n",
    "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a\n2.5,b",
]
CSV = [
    'Loans\n\nid,age,pay,joined,town,class\n1,34,"$1,200.50",2021-03-14,"Paris, TX",good\n2,NA,5%,2020-11-02,Köln,bad\n',
    "a;b;day;c\n1,5;x;14/03/2021;1\n2,25;y;02/11/2020 10:00;0\n3;x;;1\n4;y;15/01/2020;0\n5;x;?;1\n".replace(
        " 10:00", ""
    ),
]
NAMES = "| A comment\ngood, bad.\n\nage: continuous.\ntown: a\\,b, Köln,\n  Rome.\nid: ignore.\nowns: discrete 2.\n"
DATA = "|1x3 Cross validator\n34, a\\,b, 1, yes, good\n?, Rome, 2, no, bad.\n"
TREES = [
    """J48 pruned tree
------------------

age <= 30.5: <=50K (40.0/4.0)
age > 30.5
|   "home: town" = Köln: yes (1.0E7)
|   "home: town" != Köln: "a \\"b\\"" (24,5/2.0)

Number of Leaves  : \t3
""",
    "Length=long:skips\nLength = short\n    Thread == new: reads\n    Thread = old: skips\n",
    ": yes (3.0)",
]


@pytest.mark.parametrize(
    ("name", "samples", "given"),
    [
        ("a.arff", ARFF, "a.arff"),
        ("a.csv", CSV, "a.csv"),
        ("a.names", [NAMES, NAMES.replace("good, bad.", "owns.") + "c: good, bad."], "a.data"),
        ("a.data", [DATA], "a.data"),
        ("b.data", [DATA, "1 2 a\n3 4 b\n"], "b.data"),
    ],
    ids=["arff", "csv", "names", "data", "data alone"],
)
def test_a_data_file_is_read_or_refused(fuzz, tmp_path, name, samples, given):
    (tmp_path / "a.names").write_text(NAMES, "utf-8")
    (tmp_path / "a.data").write_text(DATA, "utf-8")

    def read(text):
        (tmp_path / name).write_text(text, "utf-8")
        data = read_dataset(tmp_path / given)
        assert len(data.rows()) == len(data.weights) == len(data.y)

    fuzz(read, samples, InputError, short=300, long=10)


def test_a_tree_is_refused_or_can_be_written_and_read_again(fuzz):
    def read(text):
        tree = from_text(text)
        try:
            assert from_text(to_text(tree)).size == tree.size
        except InputError as error:
            raise AssertionError(to_text(tree)) from error

    fuzz(read, TREES, InputError)


def test_a_very_long_line_or_cell_gets_a_short_message(tmp_path):
    with pytest.raises(InputError, match="Line 1 of the tree has over 2,000 characters"):
        from_text("a" + " " * 60_000 + "b")
    (tmp_path / "a.arff").write_text(ARFF[-1] + "c" * 60_000)
    with pytest.raises(InputError, match=r"line 6: .* is not a declared label") as refusal:
        read_dataset(tmp_path / "a.arff")
    assert len(str(refusal.value)) < 1000
