import numpy as np
import pytest

from reference.data import read_dataset
from reference.errors import InputError

HEADER = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n"


def test_quoting_comments_and_case(saved):
    text = r"""% a comment
@RELATION 'two words'
@Attribute "dose, mg" REAL % another
@attribute 'it\'s'{'a b',"c,d",'?','50%','{'}
@attribute note string
@DATA

1e-3, 'a b', 'tab\there' % why
?	"c,d"	''
2,,'?',?
3,?,'?'
4,'{',plain
"""
    data = read_dataset(saved("q.arff", text))
    assert [attribute.name for attribute in data.attributes] == ["dose, mg", "it's", "note"]
    assert data.column(0) == [0.001, None, 2, 3, 4]
    assert data.column(1) == ["a b", "c,d", "?", None, "{"]
    assert data.column(2) == ["tab\there", "", None, "?", "plain"]


def test_sparse_rows_and_weights(saved):
    data = read_dataset(saved("s.arff", HEADER + "{}\n{1 b}, {2.5}\n{0 ?}\n7,b,{0.5}\n{0 3} {4}\n"))
    assert [tuple(row.values()) for row in data.rows()] == [
        (0, "a"),
        (0, "b"),
        (None, "a"),
        (7, "b"),
        (3, "a"),
    ]
    assert data.weights.tolist() == [1, 2.5, 1, 0.5, 4]


@pytest.mark.parametrize(
    ("pattern", "cell", "milliseconds"),
    [
        ("", "1970-01-02T00:00:01", 86_401_000),
        ("yyyy-MM", "1970-02", 31 * 86_400_000),
        ("'d MMM yy h:mm a'", "'1 Jan 70 1:30 PM'", 13.5 * 3_600_000),
        ("'yyyy-MM-dd HH:mm Z'", "'1970-01-01 10:00 +1000'", 0),
        ("'yyyy-MM-dd HH:mm z'", "'1970-01-01 00:01 UTC'", 60_000),
        ("HH:mm:ss.SSS", "00:00:01.250", 1250),
    ],
)
def test_dates(saved, pattern, cell, milliseconds):
    data = read_dataset(saved("d.arff", f"@relation r\n@attribute d date {pattern}\n@data\n{cell}\n"))
    assert data.column(0) == [milliseconds]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "1,a\n2,A\n", "line 6: in 'c', 'A' is not a declared label. Did you mean 'a'"),
        (HEADER + "1,a\n" * 900 + "one,a", "line 905: in 'x', 'one' is not a finite number"),
        (HEADER + "inf,a", "line 5: .*not a finite number"),
        (HEADER + "1_0,a", "line 5: .*not a finite number"),
        (HEADER + "1\na,1,a", "line 5: expected 2 values but found 1"),
        (HEADER + "1,'a", "line 5: a ' is never closed"),
        (HEADER + "1,a,{-1}", "line 5: a row's weight"),
        (HEADER + "{1 a, 0 2}", "line 5: the index '0' is out of place"),
        (HEADER + "{1 a", "line 5: a sparse row"),
        ("@relation r\n@attribute my age numeric", "line 2: .*unknown type 'age'"),
        ("@relation r\n@attribute c {a,a}", "line 2: the label 'a' occurs twice"),
        ("@relation r\n@attribute c {a,\nb}", "line 2: .*must end with }"),
        ("@attribute x real\n@attribute x real", "line 2: the attribute 'x' occurs twice"),
        ("@attribute d date yyyy\n@data\nsoon", "line 3: .*not a date of the form yyyy"),
        ("@attribute d date GGG", "line 1: 'GGG' in the date pattern"),
        ("x,c\n1,a", "line 1: expected @relation"),
        ("", "no @data line"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_its_line_and_cause(saved, text, cause):
    with pytest.raises(InputError, match=f"bad.arff.*{cause}"):
        read_dataset(saved("bad.arff", text))


def test_a_test_file_may_declare_its_labels_in_another_order(saved):
    training = read_dataset(saved("train.arff", HEADER + "1,a\n"))
    test = read_dataset(saved("test.arff", HEADER.replace("a,b", "b,a") + "1,a\n2,b,{3}\n"), like=training)
    assert (test.y.tolist(), test.weights.tolist()) == ([0, 1], [1, 3])


def test_the_format_samples_read_as_weka_reads_them(outside_data, saved):
    samples = sorted((outside_data / "arff-format").glob("*.arff"))
    assert len(samples) == 21
    for sample in samples:
        written_back = (outside_data / "weka-output/format" / f"{sample.stem}.txt").read_text()
        if written_back.startswith("ERROR"):
            with pytest.raises(InputError, match=r"line \d+"):
                read_dataset(sample)
            continue
        ours, wekas = read_dataset(sample), read_dataset(saved("weka.arff", written_back))
        assert [(a.name, a.kind) for a in ours.attributes] == [(a.name, a.kind) for a in wekas.attributes]
        assert ours.weights.tolist() == wekas.weights.tolist()
        for index, attribute in enumerate(ours.attributes):
            if attribute.kind in ("nominal", "string"):
                assert ours.column(index) == wekas.column(index), sample.name
            elif attribute.is_number:
                assert np.allclose(ours.values[:, index], wekas.values[:, index], 0, 1e-6, equal_nan=True)
