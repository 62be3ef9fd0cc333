import json
import runpy
from pathlib import Path

import pytest

from grader import api
from grader.results import Cell
from grader.similarity.ranking import rank
from grader.similarity.traits import lines_of, traits_of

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


def test_the_starter_counts_for_nothing_and_no_mark_changes(course, browser):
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
    assert set(pair.shared) == {
        "Words of `% <b>duble it</b>`.",
        "The same wrong answer in Q1, which no one else has.",
    }
    assert (course.out / "marks.csv").read_bytes() == sheet
    page = browser.new_page()
    page.goto((course.out / "similar.html").as_uri())
    assert page.locator(".sides div:last-child mark").first.inner_text() == "% <b>duble it</b>"
    page.close()
