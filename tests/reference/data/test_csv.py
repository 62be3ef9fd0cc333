import unicodedata

import pytest

from reference.data import read_dataset
from reference.data.frames import from_frame, to_frame
from reference.errors import InputError

CLEAN = "city,cost,day,go\nZürich,1200.5,2021-03-14,yes\nOslo,-3,2021-04-01,no\nZürich,,2021-05-02,no\n"
ROWS = [
    {"city": "Zürich", "cost": 1200.5, "day": 1615680000000, "go": "yes"},
    {"city": "Oslo", "cost": -3, "day": 1617235200000, "go": "no"},
    {"city": "Zürich", "cost": None, "day": 1619913600000, "go": "no"},
]
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "split accents": CLEAN.replace("Zürich", unicodedata.normalize("NFD", "Zürich"), 1),
    "invisible characters": CLEAN.replace("Zürich", "Zü\u200brich\0", 1),
    "spaces": CLEAN.replace(",", " , "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "continental": CLEAN.replace(",", ";").replace("1200.5", "1.200,5"),
    "thousands": CLEAN.replace("1200.5", '"$1,200.50"').replace("-3", "\N{MINUS SIGN}3"),
    "titles": "Trips,,,\nExported,today\n,,,\n" + CLEAN,
    "padding": CLEAN.replace("\n", ",\n") + ",,,,\n \n",
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "day first": CLEAN.replace("2021-03-14", "14/03/2021")
    .replace("2021-04-01", "1/4/2021")
    .replace("2021-05-02", "2/5/2021"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(saved, form):
    assert read_dataset(saved("t.csv", SAVED[form])).rows() == ROWS


def test_a_no_break_space_is_a_space(saved):
    assert read_dataset(saved("t.csv", "a,city\n1,New\xa0York\n2,New York\n")).classes == ("New York",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a\nb\n", "line 1: there is only one column"),
        (b"PK\x03\x04sheet", "save the sheet as CSV"),
        ("a,a,c\n1,2,y", "line 1: the column name 'a' occurs twice"),
        ("a,,c,d\n1,2,3,y", "line 1: column 2 has no name"),
        ("a,,c\nx,z,y\nx,w,n", "line 2: .*no line above it names every column"),
        ("a,b,c\n1,2,y\n1,y\n", "line 3: expected 3 values but found 2"),
        ("a,b,c\n1,2,y\n1,2,3,y\n", "line 3: expected 3 values but found 4"),
        ("a,b\n1,2,3,4,y\n1,2,3,4,n\n5,6,7,8,n", "line 2: .*no line above it names every column"),
        ('a,b,c\n1,2,"y\n1,3,n\n1,4,n\n', 'line 2: a " is never closed'),
        ("1,x,y\n2,x,n\n3,z,y\n", "line 1: this looks like an example"),
        ("a,c\n1,y\n2,n\n3,y\n4o,n\n", "line 5: in 'a', '4o' is not a number"),
        ("a,c\nx,yes\nx,yes\nz,Yes\n", "line 4: in 'c', 'Yes' is spelt 'yes' elsewhere"),
        ("a,c\n01/02/2024,y\n03/04/2024,n\n", "line 2: .*day or the month first"),
        ("a;c\n1,200;y\n3;n\n", "line 2: .*thousands or a decimal"),
        ("a,b,c\nx,1,y\nz,2,n\nTotal,3,\n", "line 4: this is a row of totals"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(saved, text, cause):
    with pytest.raises(InputError, match=f"bad.csv.*{cause}"):
        read_dataset(saved("bad.csv", text))


def test_a_few_numbers_among_words_are_labels_and_any_column_can_be(saved):
    path = saved("t.csv", "seats,code,gene,c\n2,1,Aa,y\n4,2,AA,n\nmore,1,Aa,y\nmore,2,aa,n\n")
    labels = [a.labels for a in read_dataset(path, nominal=["code", "gene"]).features]
    assert labels == [("2", "4", "more"), ("1", "2"), ("Aa", "AA", "aa")]
    assert [a.kind for a in read_dataset(path, ignore=["gene"]).features] == ["nominal", "numeric"]


@pytest.mark.parametrize(
    ("name", "prefix", "kept"),
    [("Example", "e", False), ("Id", "", False), ("", "", False), ("age", "", True)],
)
def test_a_first_column_that_names_the_rows_is_no_feature(saved, name, prefix, kept):
    path = saved("t.csv", f"{name},a,c\n" + "".join(f"{prefix}{i},{i % 2},{'yn'[i % 2]}\n" for i in range(6)))
    data = read_dataset(path)
    assert (len(data.features), len(data.row_names)) == ((2, 0) if kept else (1, 6))
    assert len(read_dataset(path, nominal=[name or "#"]).features) == 2


def test_a_later_column_may_name_the_rows(saved):
    data = read_dataset(saved("t.csv", "c,a,who\n" + "".join(f"y,{i % 2},e{i}\n" for i in range(10))), "c")
    assert (data.row_names_from, data.rows()[0]) == ("who", {"c": "y", "a": 0})


@pytest.mark.parametrize("target", ["first", "1", "CITY"])
def test_the_class_is_chosen_by_name_or_position(saved, target):
    assert read_dataset(saved("t.csv", CLEAN), target).classes == ("Zürich", "Oslo")


def test_a_test_file_is_read_like_its_training_set(saved):
    training = read_dataset(saved("train.csv", "seats,n,c\n2,1,0\nmore,2,1\nmore,3,1\n"))
    test = read_dataset(saved("test.csv", "C,extra,n,seats\n1.0,?,5,2\n0,x,,9\n"), like=training)
    assert test.rows() == [{"seats": "2", "n": 5, "c": "1"}, {"seats": None, "n": None, "c": "0"}]
    with pytest.raises(InputError, match="The class '2' is not one of the training set's"):
        read_dataset(saved("test.csv", "seats,n,c\n2,1,2\n"), like=training)
    with pytest.raises(InputError, match="line 2: in 'n', 'x'"):
        read_dataset(saved("test.csv", "seats,n,c\n2,x,1\n"), like=training)


def test_to_pandas_and_back(saved):
    frame = to_frame(read_dataset(saved("t.csv", CLEAN)))
    assert str(frame["day"][0].date()) == "2021-03-14"
    assert from_frame(frame, "go").rows() == ROWS
