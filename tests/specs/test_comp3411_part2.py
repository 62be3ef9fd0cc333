import re
from pathlib import Path

import pytest

from grader.authoring.loading import load_assignment
from grader.authoring.lockfile import read_lock
from grader.languages.prolog.terms import parse
from specs import comp3411
from specs.comp3411.duce.clauses import PROBES, parts, symbol_of
from specs.comp3411.duce.public import EXAMPLES
from specs.comp3411.duce.validity import is_swapped, readings

FOLDER = Path(comp3411.__file__).parent
LOCKED = {
    name: list(map(parse, cases)) for name, cases in read_lock(FOLDER).cases.items() if name.startswith("Q2")
}
ALL = [2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("student", "mistake"),
    [
        ("follows-the-misprint", "keeps the whole first body"),
        ("no-subset-test", "no subset test"),
        ("subset-reversed", "subset test the wrong way round"),
        ("any-negated-head", "heads not checked"),
        ("first-leftover", "no test for a single leftover literal"),
        ("list-as-head", "a list as a head"),
        ("two-new-symbols", "more than one new symbol"),
        ("missing-cut", "a wrong answer on backtracking"),
        ("pastes-the-examples", "only the handout&#39;s example works"),
    ],
)
def test_known_mistakes_are_named(demo, student, mistake):
    report = next((demo[0] / "reports").glob(f"*[0-9]-{student}.html")).read_text().partition('id="Q2.1"')[2]
    assert set(re.findall(r"Known mistake: (.*?)\.</strong>", report)) == {mistake}


def test_a_fixed_name_and_a_missing_operator_are_notes(mark_duce, right):
    marked = mark_duce(right.replace("gensym(z, Z)", "Z = new").replace(":- op(300, xfx, <-).", ""))
    assert marked.marks == ALL
    assert "same symbol, `new`" in marked.checks["Q2.1-mostly_right"].notes[0]
    assert "lacks the line" in marked.file.notes[0]
    clean = mark_duce(right)
    assert not clean.file.notes + sum((check.notes for check in clean.checks.values()), ())


@pytest.mark.parametrize(
    ("student", "option", "marks"),
    [
        ("z0000001-by-the-book", "either_order", [2, 1, 1, 2, 2]),
        ("z0000005-either-order", "either_order", ALL),
        ("z0000001-by-the-book", "accept_misprint", ALL),
        ("z0000013-follows-the-misprint", "accept_misprint", ALL),
        ("z0000028-drops-a-literal", "accept_misprint", [0, 2, 2, 2, 2]),
    ],
)
def test_options(mark_duce, samples, student, option, marks):
    assert mark_duce((samples / student / "part2.pl").read_text(), **{option: True}).marks == marks


@pytest.mark.parametrize("options", [{}, {"either_order": True}, {"accept_misprint": True}])
def test_the_model_solution_earns_everything(mark_duce, options):
    assert mark_duce(load_assignment("comp3411").solution("part2").read_text(), **options).marks == ALL


def test_the_starter_earns_nothing_and_its_given_predicate_is_no_near_miss(mark_duce):
    marked = mark_duce((FOLDER / "starter" / "part2.pl").read_text())
    assert (marked.marks, marked.file.messages) == ([0] * 5, ())
    assert marked.checks["Q2.1-example"].failures[0].why == "`intra_construction/5` is not defined."


@pytest.mark.parametrize(
    ("old", "new", "marks"),
    [
        (
            "intra_construction(H <- B1, H <- B2, H <-",
            "intra_construction(x <- B1, x <- B2, x <-",
            [0.5, 2, 2, 2, 2],
        ),
        ("Z <- R1, Z <- R2", "Z <- R2, Z <- R1", [0, 2, 2, 2, 2]),
        ("gensym(z, Z),\n    append(Common, [Z], M", "Z = y,\n    append(Common, [Z], M", [0.5, 2, 2, 2, 2]),
        ("gensym(z, Z),\n    append(Common, [Z], M", "append(Common, [Z], M", [0, 2, 2, 2, 2]),
        ("H1 \\= H2", "H1 @< H2", [2, 1, 2, 2, 2]),
        ("subset(B2, B1)", "length(B1, N), N < 12, subset(B2, B1)", [2, 1, 2, 2, 2]),
        ("subset(B2, B1)", "B2 = [F|_], memberchk(F, B1)", [2, 1.5, 2, 2, 2]),
        ("subset(B2, B1)", "length(B1, M), length(B2, N), M > N", [2, 1.5, 2, 2, 2]),
        ("subtract(B2, B1, [Y])", "subtract(B2, B1, [Y]), atom(Y)", [2, 2, 1, 2, 2]),
        ("subtract(B2, B1, [Y])", "last(B2, Y)", [2, 2, 0.5, 2, 2]),
        ("not(Z)], N)", "Z], N)", [2, 2, 2, 0, 2]),
        (
            "truncation(H <- B1, H <- B2, H <- Common) :-",
            "truncation(H <- B1, G <- B2, H <- Common) :- memberchk(G, [H, not(H)]),",
            [2, 2, 2, 2, 1.5],
        ),
    ],
)
def test_small_faults_lose_the_rows_that_they_should(mark_duce, right, old, new, marks):
    assert right.count(old) == 1
    assert mark_duce(right.replace(old, new)).marks == marks


@pytest.mark.parametrize(
    ("clause", "marks"),
    [
        ("identification(H <- A, H <- B, H <- A, Y <- R) :- subtract(A, B, [Y]), subtract(B, A, R), !.", ALL),
        ("identification(H <- A, H <- B, Y <- R, H <- A) :- subtract(A, B, [Y]), subtract(B, A, R), !.", ALL),
        ("absorption(G <- A, H <- B, H <- [G|R], G <- A) :- G \\= H, subset(A, B), subtract(B, A, R).", ALL),
        ("absorption(G <- A, H <- B, G <- A, H <- B) :- G \\= H, subset(A, B).", [2, 1.5, 2, 2, 2]),
        (
            "dichotomisation(not(H) <- A, H <- B, not(H) <- P, H <- N, Z, W) :-"
            " atom(H), dichotomisation(H <- A, not(H) <- B, _ <- P, _ <- N, Z, W).",
            ALL,
        ),
    ],
)
def test_answers_to_swapped_clauses_must_be_valid_in_any_order(mark_duce, right, clause, marks):
    assert mark_duce(f":- op(300, xfx, <-).\n{clause}\n{right}").marks == marks


def test_there_are_a_thousand_cases():
    assert sum(map(len, LOCKED.values())) >= 1000


@pytest.mark.parametrize("name", LOCKED)
def test_each_case_is_of_its_kind_and_none_is_ruled_out(name):
    question, kind = name.split(" ", 1)
    for case in LOCKED[name]:
        first, second = map(parts, case)
        literals = set(first.body + second.body)
        symbols = {symbol_of(literal) for literal in literals}
        assert all(1 <= len(body) == len(set(body)) <= 12 for body in (first.body, second.body))
        assert set(first.body) & set(second.body)
        assert set(first.body) != set(second.body)
        assert len(symbols) == len(literals)
        assert not symbols & {symbol_of(first.head), symbol_of(second.head)}
        assert not any(symbol.startswith("z") for symbol in symbols)
        found = (
            "does not apply"
            if not readings(question, case)
            else "swapped"
            if is_swapped(question, case)
            else "applies"
        )
        assert found == kind


@pytest.mark.parametrize("question", PROBES)
def test_bodies_of_every_length_are_asked(question):
    assert {len(parts(clause).body) for case in LOCKED[f"{question} applies"] for clause in case} >= set(
        range(2, 13)
    )


@pytest.mark.parametrize("question", PROBES)
def test_the_handout_prints_the_public_example_and_its_right_answer(question):
    probe, [case] = PROBES[question], EXAMPLES[question].source
    transcript = f"?- {probe.query(case)}\n{probe.show([readings(question, case)[0].answer])}"
    assert transcript.replace(" ", "") in (FOLDER / "handout.md").read_text().replace(" ", "")


def test_code_that_depends_on_the_order_of_literals_is_told_so_on_a_small_case(mark_duce):
    source = "absorption(X <- B1, Y <- B2, X <- [Y|Rest], Y <- B2) :- X \\== Y, append(B2, Rest, B1).\n"
    checks = mark_duce(source).checks
    (named,), shown = checks["Q2.2-any_order"].failures, checks["Q2.2-rewrites"].failures[0]
    assert named.mistake.name == "depends on the order of the literals"
    assert "It is right for `x <- [a,b,c]` and `y <- [a,b]`" in named.why
    assert shown.query.count(",") <= 6


def test_a_wrong_answer_to_swapped_clauses_is_told_that_it_may_fail(mark_duce, right):
    source = "absorption(X <- A, Y <- B, X <- A, Y <- B) :- X \\== Y, subset(A, B), !.\n" + right
    [failure] = mark_duce(source).checks["Q2.2-never_wrong"].failures
    assert "also right for the call to fail" in failure.why
