import json
import runpy
from pathlib import Path

import pytest
from playwright.sync_api import expect

from grader import api
from grader.results import Cell
from grader.similarity.parts import Likeness, Part, matches
from grader.similarity.ranking import rank
from grader.similarity.traits import code_of, lines_of, runs_of, traits_of

INVENTED = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "invented_class.py"))


def code_traits(text, language):
    return {trait for trait in traits_of(lines_of([Cell("code", text)]), language) if trait.kind == "code"}


@pytest.mark.parametrize(
    ("language", "original", "disguised", "other"),
    [
        (
            "prolog",
            "f(X, Y) :- g(X, Z), Y is Z + 1.\ng(A, B) :- atom(A), length(A, B).",
            "/* mine */ size(P,Q):-length(P,Q),atom(P).\nf(In,Out):-\n  size(In,N), % so\n  Out is N+1.",
            "f(X, Y) :- g(Z, X), Y is Z + 1.\ng(A, B) :- atom(A), length(A, B).",
        ),
        (
            "python",
            "def f(xs):\n    n = len(xs)\n    s = sum(x for x in xs)\n    return s / n\ndef g(a): return f(a['k'])",
            'def h(q): return f(q["k"])\ndef f(l):  # mine\n  t = sum(v for v in\n l)\n  c = len(l)\n  return t/c',
            "def f(xs):\n    n = len(xs)\n    s = sum(x for x in xs)\n    return n / s\ndef g(a): return f(a['k'])",
        ),
    ],
)
def test_it_sees_through_renaming_and_reordering(language, original, disguised, other):
    assert code_traits(original, language) == code_traits(disguised, language) != code_traits(other, language)


@pytest.mark.parametrize("language", ["prolog", "python"])
def test_nine_in_ten_planted_copies_rank_above_every_innocent_pair(language):
    files, planted = INVENTED["invent"](language, 200, 20, seed=7)
    cells = [
        [Cell("code", cell["source"]) for cell in json.loads(f)["cells"]] if language == "python" else []
        for f in files
    ]
    ranked, _ = rank(
        (
            traits_of(lines_of(its or [Cell("code", file)]), language)
            for file, its in zip(files, cells, strict=True)
        ),
        [""] * 200,
        50,
    )
    assert len(INVENTED["found_first"]([pair[1:] for pair in ranked], planted)) >= 18


def test_a_team_is_no_pair():
    works = [
        code_traits(text, "prolog") for text in ("a :- x(1).", "a :- x(1).", "a :- y(2).", "a :- y(2).", "")
    ]
    assert [pair[1:] for pair in rank(works, ["red", "red", "", "", ""], 9)[0]] == [(2, 3)]


def test_the_starter_counts_for_nothing_and_no_mark_changes(course):
    given = "% Write your answer below this line.\ngiven(A, B) :- msort(A, C), last(C, B).\n"
    (course.assignment / "starter").mkdir()
    (course.assignment / "starter" / "double.pl").write_text(given)
    for name, more in {
        "ada": given,
        "bo": given,
        "cy": "% <b>duble it</b>\n",
        "di": "% <b>duble it</b>\n",
    }.items():
        path = course.source / name / "double.pl"
        path.write_text(more + path.read_text())
    course.grade()
    sheet = (course.out / "marks.csv").read_bytes()
    [pair] = api.similar(course.out)
    assert (pair.one, pair.other) == ("cy", "di")
    assert pair.shared == (
        "Part 1 is the same apart from layout and comments. No other student has it.",
        "In a comment or a text cell, both have the phrase `b duble it b`. No other student does.",
    )
    assert (course.out / "marks.csv").read_bytes() == sheet


def compared(language, *texts):
    works = [lines_of([Cell("code", text)]) for text in texts]
    codes = [code_of(lines, language) for lines in works]
    parts = (
        [Part(run, code, lines) for run in runs_of(lines, code)]
        for lines, code in zip(works, codes, strict=True)
    )
    return matches(*parts)


CLAUSE = "f(X, Y) :-\n  atom(X),\n  length(Y, 2)."
FUNCTION = "def f(xs):\n    for x in xs:\n        print(x)\n    return xs"


@pytest.mark.parametrize(
    ("language", "one", "other", "likeness"),
    [
        ("prolog", CLAUSE, f"% Mine.\n{CLAUSE}", Likeness.IDENTICAL),
        ("prolog", CLAUSE, "f(X,Y):-atom(X), % so\n length(Y,2).", Likeness.LAID_OUT_ANEW),
        ("prolog", CLAUSE, "g(A, B) :- atom(A), length(B, 2).", Likeness.RENAMED),
        ("prolog", CLAUSE, "f(X, Y) :- atom(X) ; length(Y, 2).", Likeness.SAME_STEPS),
        ("prolog", CLAUSE, "f(X, Y) :- atom(Y), length(X, 2).", Likeness.SAME_STEPS),
        ("prolog", CLAUSE, "f(X, X) :- atom(X), length(X, 2).", Likeness.SAME_STEPS),
        ("prolog", "f(X, X) :- true.", "f(_, _) :- true.", Likeness.SAME_STEPS),
        ("prolog", CLAUSE, "f(X, Y) :- atom(X), length(Y, 3).", Likeness.PARTLY),
        ("python", FUNCTION, FUNCTION.replace("    ", "\t"), Likeness.LAID_OUT_ANEW),
        ("python", FUNCTION, FUNCTION.replace("xs", "ys"), Likeness.RENAMED),
        ("python", FUNCTION, FUNCTION.replace("return", "    return"), Likeness.SAME_STEPS),
        ("python", f"x = [{'1, ' * 400}2]", f"x = [{'1, ' * 400}3]", Likeness.PARTLY),
    ],
    ids=range(12),
)
def test_what_is_said_of_two_parts_is_true(language, one, other, likeness):
    assert [match.likeness for match in compared(language, one, other)] == [likeness]


def test_two_unanswered_questions_are_no_pair(make_assignment, make_class, tmp_path):
    work = {
        f"s{n}": {"double.pl": f"double(X, Y) :- Y is {text}."}
        for n, text in enumerate(["X+X", "2*X", "X*2"])
    }
    work |= {"ada": {"double.pl": "a(1)."}, "bo": {"double.pl": "b(2, 3)."}}
    api.grade(make_assignment(), make_class(tmp_path / "class", work), tmp_path / "marks", jobs=1)
    assert api.similar(tmp_path / "marks") == []


def test_a_pair_shows_who_when_and_which_parts_match_and_prints_whole(course, make_class, browser, tmp_path):
    main = ":- consult(util).\ndouble(X, Y) :-\n    twice(X, Z),\n    Y = f(Z, wrong).\n"
    helper = "twice(A, B) :-\n    succ(A, _),\n    B is A << 1. % <b>shift it to the left</b>\n"
    filler = "".join(f"% {'Long ' * 30}{number}\n" for number in range(80))
    work = {
        "s1": {"double.pl": main + filler, "util.pl": helper},
        "s2": {"double.pl": helper.replace("A", "In") + main.partition("\n")[2]},
        "s3": {"double.pl": "double(X, Y) :- Y is 2 * X."},
        "s4": {"double.pl": "double(X, Y) :- plus(X, X, Y)."},
    }
    rows = "".join(f"s{n},Student {n},2021-04-2{n - 1} 09:30\n" for n in range(1, 5))
    (roster := tmp_path / "roster.csv").write_text(f"id,name,submitted\n{rows}")
    out = tmp_path / "compared"
    api.grade(course.assignment, make_class(tmp_path / "copies", work), out, roster=roster, jobs=1)
    [pair] = api.similar(out)
    assert any(reason.startswith("In Q1, both give the wrong answer `X = f(2,") for reason in pair.shared)

    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((out / "similar.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#pairs a").click()
    expect(page.locator(".student").last).to_contain_text("s2 Student 2 Handed in Wed 21 Apr 2021 09:30")
    expect(page.locator(".match h3")).to_have_text(["Part 1: identical", "Part 2: renamed"])
    expect(page.locator("#pair-1-part-2 .label")).to_contain_text(
        ["A → In", "s1: util.pl, lines 1 to 3", "s2: double.pl, lines 1 to 3"]
    )
    assert (page.evaluate("document.documentElement.scrollWidth"), page.locator("b").count()) == (360, 0)

    page.set_viewport_size({"width": 700, "height": 700})
    page.emulate_media(media="print")
    expect(page.locator("#list")).to_be_hidden()
    first = page.locator(".in-full > div").first
    assert first.locator("code").all_text_contents() == (main + filler + helper).splitlines()
    is_cut = (
        "its => its.some(box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"
    )
    assert not page.locator(".in-full, .in-full div, .in-full pre").evaluate_all(is_cut)
    page.close()
