import json

import pytest

from reference.textbook import TABLES


@pytest.mark.parametrize(
    "content",
    [
        "tea milk\ntea\n\njam milk tea\n",
        "\ufefftea,milk,\r\ntea,,\r\n,,\r\njam, milk ,tea\r\n",
        'sep=;\n"tea";milk\ntea\njam;milk;tea;tea',
        "# Exported today, by the till\ntea\xa0milk\ntea\0\njam milk tea\n",
        "Item 1,Item 2,Item 3\ntea,milk,\ntea,,\njam,milk,tea\n",
    ],
)
def test_baskets_are_read_however_they_were_saved(command, saved, content):
    outcome = command(
        "itemsets", saved("shop.csv", content), "--baskets", "--closed", "--min-count", 2, "--json"
    )
    assert json.loads(outcome.out) == [{"items": ["tea"], "count": 3}, {"items": ["milk", "tea"], "count": 2}]


def test_items_that_only_look_like_a_header_or_a_comment_are_counted(command, saved):
    listed = command("itemsets", saved("a.basket", "item1,item2\n#7,item3\n"), "--max-length", 1).out
    assert listed.split()[3::2] == ["#7", "item1", "item2", "item3"]


def test_items_that_differ_only_in_case_are_pointed_out(command, saved):
    assert "counted apart: 'Tea' and 'tea'." in command("itemsets", saved("a.basket", "Tea,jam\ntea\n")).err


def test_rules_of_a_table(command):
    outcome = command("itemsets", TABLES / "weather.csv", "--rules", "--min-confidence", 1)
    assert outcome.out.splitlines()[1].split()[:3] == ["4", "1.000", "1.56"]
    assert outcome.err.endswith("\nRules: 58, in 14 transactions.\n")


@pytest.mark.parametrize(("kind", "count"), [(["--rules"], 60), ([], 104)])
def test_the_defaults_list_the_first_few_and_say_how_to_see_the_rest(command, kind, count):
    def listed(*flags):
        return command("itemsets", TABLES / "weather.csv", *kind, *flags).out.splitlines()

    everything, more = listed("--all"), "more. --top N lists the first N, and --all lists them all."
    assert len(everything) == count + 1
    assert listed() == [*everything[:41], f"... and {count - 40} {more}"]
    assert listed("--top", 3, "--min-count", 2) == [*everything[:4], f"... and {count - 3} {more}"]
    assert listed("--min-support", 0.1) == listed("--top", count) == everything
    assert [len(json.loads(*listed("--json", *top))) for top in ([], ["--top", 3])] == [count, 3]


def test_the_last_column_is_no_class(command, saved):
    table = saved("people.csv", "town,age\n" + "".join(f"Hay,{age}\n" for age in (20, 21, 30, 31, 40, 41)))
    listed = command("itemsets", table, "--max-length", 1).out
    assert [line[10:] for line in listed.splitlines()[2:]] == ["age <= 21", "21 < age <= 31", "age > 31"]
    assert command("itemsets", table, "--ignore", "age").out.splitlines()[1:] == ["       6  town = Hay"]


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        ("tea,milk\njam,tea,egg,ham\ntea\n", [], "add --baskets"),
        ("", ["--baskets"], "is empty"),
        ('a,"b\nc,d\n', ["--baskets"], "never closed"),
        ("a,b\nx,y\n", ["--min-support", 10], "from 0 to 1"),
        ("a,b\nx,y\n", ["--min-confidence", 1], "Add --rules"),
        ("a,b\nx,y\n", ["--top", 0], "1 or more"),
    ],
)
def test_wrong_use_is_explained(command, saved, content, flags, words):
    outcome = command("itemsets", saved("shop.csv", content), *flags)
    assert (outcome.status, words in outcome.err) == (2, True)
