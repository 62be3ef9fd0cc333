import io
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.duce import Rule, negation
from reference.duce.prolog import atom, parse_rules, valued, write_rules

ANIMALS = files("reference.duce") / "examples" / "animals.pl"


def test_the_trace_has_each_step_the_result_and_the_compression(command):
    status, out, _ = command("duce", ANIMALS, "--oracle", "consistent")
    assert status == 0
    assert out.startswith("1. truncation of 2 rules saves 9, leaving 62\n   - man <- [brown,")
    assert "   + z1 <- [beak, legs2, tail, wings]\n" in out
    assert "\neagle <- [golden, z1].\n" in out
    assert out.endswith("Size: 71 -> 46, 35.2% smaller. Rules: 11 -> 11. Accepted: 4. Rejected: 0.\n")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--oracle", "preserve-only"], "71 -> 59"),
        (["--oracle", "accept-all"], "71 -> 46"),
        (["--answers", "y, y, bird, primate"], "man <- [not_hairy, no_tail, primate]."),
        (["--oracle", "scripted", "--answers", "y"], "stopped the search"),
        (["--most-parts", "1"], "cap on common parts was reached"),
    ],
)
def test_the_flags(command, flags, words):
    assert words in command("duce", ANIMALS, *flags).out


def test_questions_go_to_the_terminal_and_the_result_can_be_read_back(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\ny\nbird\n"))
    status, out, err = command("duce", ANIMALS, "--oracle", "interactive", "--rules")
    assert (status, err.count("Is this true?"), err.count("What is this called?")) == (0, 2, 2)
    assert Rule("eagle", ["golden", "bird"]) in parse_rules(out)


def test_a_table_is_a_rule_for_each_row(command, saved):
    table = saved(
        "go.csv", "sky,Wind,n,go\nclear,calm,1,yes\nclear,?,2.5,yes\ngrey,calm,1,no\ngrey,calm,1,?\n"
    )
    out = command("duce", table, "--answers", "q", "--rules").out
    assert list(map(str, parse_rules(out))) == [
        "go(yes) <- [sky(clear), 'Wind'(calm), n('1')]",
        "go(yes) <- [sky(clear), n('2.5')]",
        "not(go(yes)) <- [sky(grey), 'Wind'(calm), n('1')]",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rules_as_people_save_them(command, saved, encoding):
    text = "% Caf\u00e9\r\n:- op(300, xfx, <-).\r\n/* two */ x :- 'a', b,\r\n  c.\r\nx<-[a,b,caf\u00e9]."
    assert "\nx <- [a, b].\n" in command("duce", saved("rules.txt", text.encode(encoding))).out


@given(st.lists(st.text(), min_size=3, max_size=3))
def test_any_names_are_written_and_read_back(names):
    rule = Rule(
        negation(atom(names[0])), [valued(*names[1:]), negation(valued("not", names[0])), atom(names[1])]
    )
    assert parse_rules(write_rules([rule])) == [rule]


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("x <- [a].\ny <- [a b].", [], "line 2: expected `]`, but found `b`"),
        ("x <- [a]", [], "expected `.`, but found the end"),
        ("x <- [Beak].", [], "That is a variable"),
        ("x <- [].", [], "expected a symbol"),
        ("x <- [not(not(a))].", [], "expected a symbol"),
        ("% nothing", [], "has no rules"),
        ("x <- [y]. y <- [x].", [], "depend on each other"),
        ("x <- [a].", ["--oracle", "scripted"], "go together"),
        ("x <- [a].", ["--most-parts", "0"], "1 or more"),
        ("x <- [a].", ["-c", "x"], "not columns"),
    ],
)
def test_bad_input_is_named(command, saved, text, flags, words):
    status, _, err = command("duce", saved("rules.pl", text), *flags)
    assert (status, words in err) == (2, True), err
