"""What the commands say of a table, how they bin it, and what they predict for its rows."""

import csv
import io

import numpy as np
import pytest

from reference.data import read_dataset
from reference.errors import InputError
from reference.textbook import TABLES

WEATHER = TABLES / "weather.csv"
AGES = "name,age,adult\n" + "".join(f"p{age},{age},{'yes' if age > 19 else 'no'}\n" for age in range(10, 30))


def table(name, cells):
    return f"{name},x,y\n" + "".join(f'"{cell}",{i % 3},{"ab"[i % 2]}\n' for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    "words",
    [
        "tree",
        "duce",
        "j48 -t",
        "abduce",
        "binarize",
        "rules ripper",
        "rules search",
        "evaluate majority",
        "itemsets",
    ],
)
def test_each_command_starts_by_saying_how_it_read_the_table(command, saved, words):
    first, second, *_ = command(*words.split(), saved("ages.csv", AGES)).err.splitlines()
    read = "Class: adult (no | yes). Numbers: age."
    assert first == f"Rows: 20. {'Numbers: age. Labels: adult (no | yes).' if words == 'itemsets' else read}"
    assert second.startswith("'name' names the rows")


@pytest.mark.parametrize("name", ["Student number", "Matrikelnummer", "Candidate", "ID"])
@pytest.mark.parametrize("blank", [[], [""]])
def test_a_column_of_ids_is_no_feature(command, saved, name, blank):
    done = command("rules", "covering", saved("t.csv", table(name, [*range(4600400, 4600490, 7), *blank])))
    assert f"{name!r} names the rows" in done.err
    assert name not in done.out


@pytest.mark.parametrize(
    ("name", "cells", "is_id"),
    [
        ("Kennung", range(4600400, 4600490, 7), True),
        ("k", range(1, 14), True),
        ("ID", [*range(20), 3], True),
        ("salary", range(9000, 130000, 7001), False),
    ],
)
def test_a_column_that_looks_like_an_id_is_pointed_out(command, saved, name, cells, is_id):
    assert (f"{name!r} looks like an id" in command("tree", saved("t.csv", table(name, cells))).err) == is_id


@pytest.mark.parametrize("form", ["(120{}.50)", "09:3{}", "1,{} kg"])
def test_numbers_that_are_read_as_labels_are_shown(command, saved, form):
    said = command("tree", saved("t.csv", table("w", [form.format(i % 4) for i in range(12)]))).err
    assert f"Labels: w ({form.format(0)} | " in said
    assert f"'w' is read as labels, such as {form.format(0)!r}" in said


@pytest.mark.parametrize("separator", ";\t")
def test_thousands_or_decimals_in_doubt_are_refused(saved, separator):
    text = "Gehalt;Klasse\n1.200;ja\n950;nein\n12.500;ja\n800;nein\n".replace(";", separator)
    with pytest.raises(InputError, match=r"line 2: in 'Gehalt', '1\.200' could be thousands or a decimal"):
        read_dataset(saved("t.csv", text))
    assert read_dataset(saved("t.csv", text), nominal=["Gehalt"]).column(0)[0] == "1.200"
    for settles, due in ("1.200.000", 1200), ("7,5", 1200), ("0.25", 1.2):
        assert read_dataset(saved("t.csv", f"{text}{settles}{separator}ja\n")).column(0)[0] == due


def test_a_test_file_has_its_training_sets_decimal_mark(saved):
    training = read_dataset(saved("a.csv", "x;y\n7,5;a\n950;b\n"))
    assert read_dataset(saved("b.csv", "x;y\n1.200;a\n"), like=training).column(0) == [1200]


def test_a_share_among_percentages_is_refused(saved):
    with pytest.raises(InputError, match="stands among percentages"):
        read_dataset(saved("t.csv", "x,y\n80%,a\n0.8,b\n"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("80%", '"high": [{}]'),
        ("80", '"high": [{}]'),
        ("7,5", '"low": [{}]'),
        ("7.5%", '"low": [{}]'),
        ("0.8", "80%"),
    ],
)
def test_a_given_value_is_read_as_the_file_is(command, saved, typed, said):
    rows = "".join(f"{x},5%;{'high' if x > 50 else 'low'}\n" for x in range(0, 100, 10))
    done = command("abduce", saved("t.csv", "x;y\n" + rows), "--given", f"x={typed}", "--json")
    assert (done.status, said in done.out + done.err) == (2 if typed == "0.8" else 0, True)


@pytest.mark.parametrize("ending", ["\n", "\n\x1a", "\x1a", "\r\n\x1a\r\n"])
def test_arff_with_a_row_on_the_data_line_and_a_final_ctrl_z(saved, ending):
    text = f"@relation r\n@attribute x numeric\n@attribute y {{a,b}}\n@DATA 1,a % first\n2,b{ending}"
    assert read_dataset(saved("t.arff", text)).rows() == [{"x": 1, "y": "a"}, {"x": 2, "y": "b"}]


def test_bins_for_a_tree_and_for_duce(command, saved):
    path = saved("ages.csv", AGES + "new,25.5,\n")
    lines = command("tree", path, "--bins", 2).out.splitlines()
    assert lines[:2] == ["age = (-inf,19]: no (10.0)", "age = (19,inf): yes (10.0)"]
    assert "new has no class. The tree says: yes" in lines
    assert "not(adult(no)) <- [age('(19,inf)')]." in command("duce", path, "--bins", 2, "--rules").out
    assert "--bins 3 gives ranges" in command("tree", path).err
    assert command("tree", path, "--bins", 1).status == 2


def test_a_test_file_is_cut_where_the_training_set_was(command, saved):
    new = saved("new.csv", "age,name\n100,old\n19.5,edge\n-4,young\n")
    done = command("evaluate", "tree", saved("ages.csv", AGES), "--bins", 2, "-T", new, "--predictions")
    assert done.out == "name,actual,predicted,p(no),p(yes)\nold,?,yes,0,1\nedge,?,yes,0,1\nyoung,?,no,1,0\n"


@pytest.mark.parametrize("learner", ["j48", "ripper", "cn2"])
def test_cross_validated_predictions_are_in_the_files_order_and_add_up_to_the_figures(command, learner):
    rows = list(csv.DictReader(io.StringIO(command("evaluate", learner, WEATHER, "--predictions").out)))
    assert [row["actual"] for row in rows] == read_dataset(WEATHER).column(4)
    right = sum(row["actual"] == row["predicted"] for row in rows)
    figures = command("evaluate", learner, WEATHER, "-v", "-o").out
    assert figures.split("Correctly Classified Instances")[1].split()[0] == str(right)


def test_a_label_is_no_formula_in_predictions(command, saved):
    done = command("evaluate", "majority", saved("t.csv", "x,y\n1,=A1\n2,=A1\n"), "-no-cv", "--predictions")
    assert done.out.splitlines()[1] == "1, =A1, =A1,1"


@pytest.mark.parametrize("flags", ["-p 9", "-p Outlok", "-distribution"])
def test_a_wrong_list_of_predictions_is_refused(command, flags):
    assert command("j48", "-t", WEATHER, *flags.split()).status == 2


def test_duce_defines_no_value_of_a_column(command):
    heads = [
        line.split(" <- ")[0]
        for line in command("duce", WEATHER, "--rules").out.splitlines()
        if " <- " in line
    ]
    assert heads
    assert all("Class" in head or head.removeprefix("not(").startswith("z") for head in heads)


def test_itemsets_raise_their_default_support_until_they_fit(command, saved, monkeypatch):
    from reference.itemsets import mining

    monkeypatch.setattr(mining, "MOST_FOUND", 10)
    done = command("itemsets", WEATHER, "--rules")
    assert (done.status, "so it is 0.2 (--min-support)" in done.err) == (0, True)
    assert command("itemsets", WEATHER, "--rules", "--min-support", 0.1).status == 2


def test_the_best_rule_may_only_ask_that_a_number_is_known(command, saved):
    rows = np.array(
        [
            row.split(",")
            for row in ["a,b,c", "q,1,y", "q,2,y", "q,2,y", "q,?,n", "q,?,n", "p,3,n", "p,1,n", "p,2,n"]
        ]
    )
    for order in [0, 1, 2], [1, 0, 2]:
        path = saved("t.csv", "\n".join(map(",".join, rows[:, order])))
        assert "wra = 0.2344" in command("rules", "search", path, "--for", "y").out.splitlines()[0]
