import pytest

from reference.data import read_dataset
from reference.errors import InputError

NAMES = """| About: this data. And more.
>50K, <=50K.

id: ignore.
age: continuous.  | years
home town: St.Ives, Hay\\, NSW,
    Perth
size: 1.5, 2.
job: discrete 20.
"""


def test_data_and_test_files_take_their_attributes_from_the_names(saved):
    saved("set.names", NAMES)
    training = read_dataset(
        saved("set.data", "a, 39, St.Ives, 1.5, cook, <=50K\n\nb, ?, Hay\\, NSW, 2, ?, >50K\n")
    )
    test = read_dataset(
        saved("set.test", "|1x3 Cross validator\nc, 25, Perth, 2, vet, >50K.\n"), like=training
    )
    assert training.classes == (">50K", "<=50K")
    assert [list(row.values()) for row in training.rows() + test.rows()] == [
        [39, "St.Ives", "1.5", "cook", "<=50K"],
        [None, "Hay, NSW", "2", None, ">50K"],
        [25, "Perth", "2", None, ">50K"],
    ]


def test_the_names_may_point_at_the_class(saved):
    saved("set.names", "go.\ngo: yes, no.\nheat: continuous.\n")
    assert read_dataset(saved("set.data", "no,3\n")).target.name == "go"


@pytest.mark.parametrize(
    "names", [None, "1. Title: Flowers\n\n2. Sources:\n  (a) Creator: a botanist. He counted.\n"]
)
def test_columns_are_numbered_where_the_names_are_prose_or_absent(saved, names):
    if names:
        saved("set.names", names)
    assert read_dataset(saved("set.data", "5.1,red,a\n")).rows() == [
        {"column1": 5.1, "column2": "red", "column3": "a"}
    ]


@pytest.mark.parametrize(
    ("row", "cause"), [("a, 1, Pert, 2, x, >50K", "Did you mean 'Perth'"), ("a, 1", "expected 6 values")]
)
def test_a_bad_row_gets_its_line_and_cause(saved, row, cause):
    saved("set.names", NAMES)
    with pytest.raises(InputError, match=f"set.data, line 2: .*{cause}"):
        read_dataset(saved("set.data", f"\n{row}\n"))


def test_a_slip_in_the_names_is_not_taken_for_prose(saved):
    saved("set.names", "yes, no.\na: continuous.\nb continuous.\nc: x, y.\n")
    with pytest.raises(InputError, match=r"set.names, line 3: 'b continuous'"):
        read_dataset(saved("set.data", "1,2,x,yes\n"))
