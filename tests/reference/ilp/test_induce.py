import random
from itertools import combinations
from pathlib import Path

import pytest

import reference.ilp
from reference.ilp import (
    Clause,
    bottom_clauses,
    equivalent,
    induce,
    parse_clause,
    parse_clauses,
    parse_facts,
    subsumes,
)

FAMILY = Path(reference.ilp.__file__).with_name("examples") / "family"
SIMPLE = ":- modeh(1, p(+x)).\n:- modeb(1, q(+x)).\n:- determination(p/1, q/1).\nq(1). q(2). q(3).\n"
LEARNED = "p(A) :-\n    q(A).\n"


@pytest.fixture
def task(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(b=SIMPLE, f="p(1). p(2). p(3).", n="p(8). p(9).", stem="task"):
        for end, content in {"b": b, "f": f, "n": n}.items():
            if content is not None:
                saved(f"{stem}.{end}", content)
        return stem

    return write


def same(theory, text):
    expected = parse_clauses(text)
    return len(theory) == len(expected) and all(any(equivalent(a, b) for a in theory) for b in expected)


def test_the_theory_alone_is_printed_and_progress_goes_to_stderr(command):
    status, out, err = command("induce", FAMILY)
    assert status == 0
    assert same(
        parse_clauses(out), "ancestor(X,Y) :- parent(X,Y). ancestor(X,Y) :- parent(X,Z), ancestor(Z,Y)."
    )
    assert "Seed ancestor(ada,ben)" in err
    assert "proves 9 of 9 positive examples, and 0 of 7 negative" in err


def test_recursion_is_learned_when_the_base_case_comes_last(task):
    modes = """:- modeh(1, even(+n)). :- modeb(1, even(+n)). :- modeb(1, less_two(+n, -n)).
        less_two(A, B) :- A > 1, B is A - 2."""
    result = induce(task(modes, "even(6). even(4). even(2). even(0).", "even(1). even(3). even(5)."))
    assert same(result.theory, "even(0). even(A) :- less_two(A,B), even(B).")


def test_structured_modes_and_a_library_name_as_the_target(task):
    modes = ":- mode(*, member(+item, +list)). :- modeb(1, +list = [-item|-list])."
    positives = "member(a,[a]). member(b,[b,c]). member(c,[b,c]). member(c,[a,b,c]). member(b,[a,b])."
    result = induce(task(modes, positives, "member(a,[b]). member(a,[b,c]). member(c,[])."))
    assert same(result.theory, "member(A,B) :- =(B,[A|_]). member(A,B) :- =(B,[_|C]), member(A,C).")


def test_recursion_through_the_background_knowledge(task):
    modes = """:- modeh(1, even(+n)). :- modeb(1, before_is_odd(+n)).
        before_is_odd(A) :- A > 0, B is A - 1, \\+ even(B)."""
    result = induce(task(modes, "even(0). even(2). even(4). even(6).", "even(1). even(3). even(5)."))
    assert result.training.accuracy == 1


def test_a_recursive_clause_that_loops_is_never_chosen(task):
    modes = ":- modeh(1, near(+x, +x)). :- modeb(1, near(+x, +x)). :- modeb(1, road(+x, +x)). road(1,2). road(3,4)."
    result = induce(task(modes, "near(1,2). near(3,4). near(2,1). near(4,3).", "near(1,3)."))
    assert same(result.theory, "near(A,B) :- road(A,B). near(A,B) :- road(B,A).")


def test_constants_in_the_head_and_the_body(task):
    modes = """:- modeh(1, class(+animal, #class)). :- modeb(1, legs(+animal, #count)).
        legs(ant,6). legs(bee,6). legs(cat,4). legs(dog,4)."""
    positives = "class(ant,insect). class(bee,insect). class(cat,'Beast'). class(dog,'Beast')."
    result = induce(task(modes, positives, "class(ant,'Beast'). class(cat,insect)."))
    assert same(result.theory, "class(A,insect) :- legs(A,6). class(A,'Beast') :- legs(A,4).")


def test_an_output_of_the_head_must_be_bound(task):
    modes = ":- modeh(1, p(+x, -x)). :- modeb(1, q(+x)). :- modeb(1, r(+x, -x)). q(1). q(2). r(1,5). r(2,6)."
    assert same(induce(task(modes, "p(1,5). p(2,6).", "p(9,9).")).theory, "p(A,B) :- r(A,B).")


CHAIN = ":- modeh(1, p(+a)). :- modeb({}, e(+a, -a)). :- modeb(1, f(+a, -b)). e(1,2). e(1,3). e(2,4). f(1,2)."


@pytest.mark.parametrize(
    ("recall", "layers", "body"),
    [
        ("*", 1, "e(A,B), e(A,C), f(A,D)"),
        ("*", 9, "e(A,B), e(A,C), f(A,D), e(B,E)"),
        (1, 1, "e(A,B), f(A,C)"),
    ],
)
def test_the_bottom_clause_follows_recall_depth_and_types(task, recall, layers, body):
    found = bottom_clauses(task(CHAIN.format(recall), "p(1)."), 1, {"i": layers})
    assert found == [parse_clause(f"p(A) :- {body}")]


@pytest.mark.parametrize("seed", range(12))
def test_the_search_finds_the_best_clause_that_brute_force_does(task, seed):
    rng = random.Random(seed)
    text = " ".join(f"e({a},{b})." for a in range(14) for b in rng.sample(range(14), 2))
    text += " ".join(f" {name}({a})." for name in "rs" for a in rng.sample(range(14), 6))
    modes = ":- modeh(1, p(+x)). :- modeb(*, e(+x, -x)). :- modeb(1, r(+x)). :- modeb(1, s(+x)). "
    positives, negatives = (" ".join(f"p({a})." for a in half) for half in (range(8), range(8, 14)))
    stem, facts, noise, steps = task(modes + text, positives, negatives), parse_facts(text), seed % 3, []
    [(head, bottom)] = bottom_clauses(stem)

    def is_linked(body):
        bound = set(head.args)
        return all(literal.args[0] in bound and not bound.update(literal.args) for literal in body)

    def covered(body, examples):
        return sum(subsumes(Clause(head, body), Clause(e, tuple(facts))) for e in parse_facts(examples))

    bodies = filter(is_linked, (body for size in range(4) for body in combinations(bottom, size)))
    counts = [(covered(body, positives), covered(body, negatives)) for body in bodies]
    best = max([1, *(p - n for p, n in counts if n <= noise)])
    result = induce(stem, {"noise": noise}, on_step=steps.append)
    assert (steps[0].positives - steps[0].negatives if steps[0].clause else 1) == best
    assert all(step.negatives <= noise for step in steps)
    assert result.training.false_negatives == 0
    assert covered(bottom, "p(0).") == 1


@pytest.mark.parametrize(
    ("settings", "is_general"),
    [
        ({}, False),
        ({"noise": 1}, True),
        ({"noise": "inf", "minacc": 0.75}, True),
        ({"noise": 1, "minacc": 0.8}, False),
        ({"noise": 1, "minpos": 4}, False),
        ({"noise": 1, "clauselength": 1}, False),
        ({"noise": 1, "nodes": 1}, False),
        ({"noise": 1, "evalfn": "compression"}, False),
    ],
)
def test_settings(task, settings, is_general):
    result = induce(task(SIMPLE + "q(8).", n="p(8). p(9). p(10)."), settings)
    facts = "" if "minpos" in settings else "p(1).\np(2).\np(3).\n"
    assert result.program == (LEARNED if is_general else facts)


def test_the_command_overrides_the_file_and_tests_on_other_examples(task, command):
    task(None, "p(4). p(5).", "p(6).", stem="other")
    stem = task(SIMPLE + ":- set(minpos, 9).\nq(4).")
    _, out, err = command("induce", f"{stem}.b", "--set", "minpos=1", "--test", "other", "-q")
    assert out == LEARNED
    assert "Test accuracy: 66.7%" in err
    assert "Seed" not in err


def test_the_file_may_name_its_test_examples(task, saved):
    saved("more.pl", "p(4). p(1).")
    assert induce(task(SIMPLE + ":- set(test_pos, 'more.pl').")).test == (1, 1, 0, 0, 0)


def test_the_background_is_real_prolog_and_its_output_stays_out_of_the_theory(task, saved, command):
    saved("facts.pl", ":- op(700, xfx, likes).\n1 likes tea. 2 likes tea. 3 likes tea.")
    modes = """:- [facts]. :- modeh(1, p(+x)), modeb(1, +x likes #drink). :- modeb(1, set(+x, +x)).
        :- writeln(hello). set(_, _) :- format(user_output, 'clause\\tx\\ty~n', []), fail."""
    assert command("induce", task(modes)).out == "p(A) :-\n    likes(A, tea).\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_files_as_people_save_them(task, command, encoding, end):
    name = "zoe" if encoding == "cp1252" else "zoë"
    files = [f"% Café\n{SIMPLE}q({name}).", f"% élèves\np(1).\np('{name}').", "p(9).\n"]
    status, out, _ = command("induce", task(*(text.replace("\n", end).encode(encoding) for text in files)))
    assert (status, out) == (0, LEARNED)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (":- set(samplesize, 3).", "set(samplesize, 3) is not honoured"),
        (":- set(evalfn, posonly).", "set(evalfn, posonly) is not honoured, so coverage is used"),
        (":- lazy_evaluate(q/1).", "this directive is not honoured, because lazy_evaluate/1"),
        (":- halt.", "the directive halt is not honoured"),
        ("false :- q(1).", "constraints (false :- ...) are not honoured"),
        ("prune(_) :- fail.", "prune/1 is not honoured"),
        (":- modeb(1, r(+x)).", "r/1 has a mode but no definition"),
        (":- modeb(1, r(+x)). r(1).", "r/1 has a mode but no determination"),
        (":- determination(p/1, r/1).", "r/1 has a determination but no modeb"),
        (":- modeb(1, r(+x)), determination(p/1, r/1). r(X) :- r(X).", "r/1 seems to loop"),
        (":- modeb(*, r(-x)), determination(p/1, r/1). r(0). r(s(X)) :- r(X).", "r/1 seems to loop"),
        (
            ":- modeb(1, r(+x)), determination(p/1, r/1), set(inferences, 9000). r(_) :- sleep(99).",
            "r/1 seems",
        ),
        (":- modeb(1, r(+x)), determination(p/1, r/1). r(X) :- X > a.", "r(1) raised an error"),
    ],
)
def test_what_is_not_honoured_is_named_and_learning_goes_on(task, command, line, warning):
    status, out, err = command("induce", task(SIMPLE + line))
    assert (status, out) == (0, LEARNED)
    assert f"task.b, line 5: {warning}" in err


def test_a_loop_on_a_negative_example_is_not_taken_for_a_no(task, command):
    looping = ":- modeb(1, r(+x)), determination(p/1, r/1). r(X) :- X < 5 ; r(X).\n"
    _, out, err = command("induce", task(looping + SIMPLE))
    assert out == LEARNED
    assert "task.b, line 1: r/1 seems to loop, and is left out of the search: r(8)" in err


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"b": SIMPLE + "q(4.\nq(5)."}, "task.b, line 5: Syntax error"),
        ({"b": SIMPLE + ":- modeb(0, q(+x))."}, "task.b, line 5: the recall must be"),
        ({"b": SIMPLE + ":- modeb(1, q(+X))."}, "task.b, line 5: q(+_) is not a mode"),
        ({"b": SIMPLE + ":- determination(p, q)."}, "task.b, line 5: write a determination"),
        ({"b": SIMPLE + ":- set(noise, many)."}, "task.b, line 5: noise must be a whole number"),
        ({"b": SIMPLE + "modeb(1, r(+x))."}, "task.b, line 5: this is a fact"),
        ({"b": SIMPLE + ":- [missing]."}, "task.b, line 5: source_sink `missing' does not exist"),
        ({"b": SIMPLE + ":- repeat, fail."}, "task.b, line 5: this directive was still running"),
        ({"b": SIMPLE + ":- modeb(1, r(+x)), determination(p/1, r/1). r(_) :- halt."}, "called halt"),
        ({"b": SIMPLE.encode() + b"q('Zo\xeb')."}, "task.b, line 5: this is not UTF-8"),
        ({"f": b"p('Zo\xeb')."}, "task.f, line 1: this is not UTF-8"),
        ({"f": b"p(1).\r% next\rp('Zo\xeb').\r"}, "task.f, line 3: this is not UTF-8"),
        ({"b": (SIMPLE + "q(a b).\n").replace("\n", "\r")}, "task.b, line 5: Syntax error"),
        ({"b": None}, "task.b: there is no such file"),
        ({"f": "p(1).\np(2)\np(3)."}, "task.f, line 2: Syntax error"),
        ({"f": "p(1).\np(Two)."}, "task.f, line 2: an example must be a fact without variables"),
        ({"f": "% none"}, "task.f: it has no examples"),
        ({"n": "p(8).\n\npp(9)."}, "task.n, line 3: this is an example of pp/1"),
    ],
)
def test_bad_input_gets_its_file_and_line(task, command, files, message):
    status, out, err = command("induce", task(**files), "--set", "inferences=10000")
    assert (status, out) == (2, "")
    assert message in err


def test_a_target_that_the_background_already_proves_is_pointed_out(task, command):
    _, out, err = command("induce", task(SIMPLE + "p(X) :- q(X)."))
    assert out == ""
    assert "the background knowledge alone proves 3 of the positive examples" in err


def test_it_finds_the_graders_prolog():
    from grader.languages.prolog.install import find_swipl
    from reference.ilp import swipl

    assert Path(swipl._ask_the_grader()) == find_swipl().executable
