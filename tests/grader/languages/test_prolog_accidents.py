"""An accident costs the question that it is in, and no other."""

import pytest

ALL = [2, 2, 2, 2, 2]
WITHOUT_ABSORPTION = [2, 0, 2, 2, 2]
IN_ABSORPTION = "    subset(B2, B1),\n"
END_OF_ABSORPTION = "subtract(B1, B2, Rest).\n\n% Q2.3"
HELPERS = """
loop :- loop.
deep(N) :- M is N + 1, deep(M), M > 0.
stubborn :- catch(loop, _, true), stubborn.
double_up(A) :- atom_concat(A, A, B), double_up(B).
hoard(N) :- numlist(1, 100000, L), assertz(hoarded(N, L)), M is N + 1, hoard(M).
tower(0, a).
tower(N, f(T, T)) :- N > 0, M is N - 1, tower(M, T).
"""


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("loop", "still running after 5,000,000 inferences"),
        ("deep(0)", "did not finish"),
        ("catch(loop, _, true)", "still running"),
        ("stubborn", "processor time"),
        ("repeat, write(flood), fail", "still running"),
        ("halt", "`halt`"),
        ("halt(0)", "`halt`"),
        ("abort", "`abort`"),
        ("throw('$aborted')", "ended or crashed"),
        ("throw(oops)", "throws `oops`"),
        ("sleep(60)", "`sleep`"),
        ("thread_get_message(never)", "waiting"),
        ("length(L, 500000000), L = [_|_]", "out of memory"),
        ("double_up(a)", "The call"),
        ("X is 7 ** (7 ** 11), X > 0", "The call"),
        ("tell(big), repeat, format('~`xt~100000|~n'), fail", "wrote too much"),
        ("X is foo + 1, X > 0", "foo/0"),
    ],
)
def test_an_accident_in_a_call(mark_duce, right, goal, words):
    marked = mark_duce(edited(right, IN_ABSORPTION, f"{IN_ABSORPTION}    {goal},\n") + HELPERS)
    assert (marked.marks, marked.pending) == (WITHOUT_ABSORPTION, [])
    assert words in marked.checks["Q2.2-example"].failures[0].why


@pytest.mark.parametrize(
    "body",
    [
        "X = f(X)",
        "tower(200, X)",
        "numlist(1, 100000, X)",
        "current_output(X)",
        "X = _{a:1}",
        "X = 'a\\n#finished\\n\\t'",
    ],
)
def test_an_answer_that_is_hardly_data(mark_duce, right, body):
    marked = mark_duce(f"absorption(_, _, X, X) :- !, {body}.\n{right}{HELPERS}")
    assert (marked.marks, marked.pending) == (WITHOUT_ABSORPTION, [])


@pytest.mark.parametrize(
    ("goal", "marks"), [("loop", 2), ("undefined_helper", 2), ("thread_get_message(never)", 1.5)]
)
def test_an_accident_on_backtracking_leaves_the_first_answer_its_marks(mark_duce, right, goal, marks):
    marked = mark_duce(edited(right, IN_ABSORPTION, f"{IN_ABSORPTION}    (true ; {goal}),\n") + HELPERS)
    assert (marked.marks, marked.pending) == ([2, marks, 2, 2, 2], [])
    assert bool(marked.checks["Q2.2-never_wrong"].notes) == (marks == 2)


def test_a_slow_first_answer_is_still_awaited_after_a_loop_on_backtracking(mark_duce, right):
    slow = f"{IN_ABSORPTION}    forall(between(1, 8000, N), N > 0), (true ; loop),\n"
    assert mark_duce(edited(right, IN_ABSORPTION, slow) + HELPERS).marks == ALL


def test_a_loop_on_a_few_inputs_does_not_hide_the_others(mark_duce, right):
    rarely = f"{IN_ABSORPTION}    (B1 = [_, _] -> loop ; true),\n"
    assert mark_duce(edited(right, IN_ABSORPTION, rarely) + HELPERS).marks == [2, 1, 2, 2, 2]


@pytest.mark.parametrize(
    "directive",
    [
        ":- loop.",
        "?- loop.",
        ":- halt.",
        ":- abort.",
        ":- throw(oops).",
        ":- sleep(100).",
        ":- stubborn.",
        ":- thread_get_message(never).",
        ":- throw('$aborted').",
        ":- initialization(loop).",
        ":- initialization(halt).",
        ":- initialization(thread_get_message(never)).",
        ":- initialization(loop, main).",
        ":- use_module(library(no_such_library)).",
        ":- include(no_such_file).",
        ":- use_module(library(clpfd)).",
        ":- trace.",
        ":- read(X), print(X).",
        ":- told, seen, close(user_output).",
        ":- encoding(utf16be).",
        ":- set_prolog_flag(character_escapes, false), set_prolog_flag(double_quotes, atom).",
        ":- op(200, xfy, not), op(700, xfx, a).",
        "atom(mine).",
        "portray(_) :- write(hidden).",
        ":- begin_tests(mine).\ntest(a) :- true.\n:- end_tests(mine).\n:- run_tests.",
    ],
)
def test_a_directive_costs_nothing(mark_duce, right, directive):
    marked = mark_duce(HELPERS + edited(right, "% Q2.3", f"{directive}\n"))
    assert (marked.marks, marked.pending) == (ALL, [])


def test_a_directive_that_hangs_is_shown_at_its_line(mark_duce, right):
    errors = mark_duce(f"loop :- loop.\n:- loop.\n:- thread_get_message(never).\n{right}").errors
    assert errors == [
        (2, "This directive did not finish, and was stopped."),
        (3, "This directive had to be stopped: it was waiting for something that never came."),
    ]


@pytest.mark.parametrize(
    "ending",
    [
        "subtract(B1, B2, Rest)\n",
        "subtract(B1, B2, Rest),\n",
        "subtract(B1, B2, Rest);\n",
        "subtract(B1, B2, Rest.\n",
        "subtract(B1, B2, Rest)).\n",
        "subtract(B1, B2, Rest)  % the rest.\n",
        "write(it's), subtract(B1, B2, Rest).\n",
        'write("done), subtract(B1, B2, Rest).\n',
        "write(“done”), subtract(B1, B2, Rest).\n",
        "subtract(B1, B2, Rest) /* not closed\n",
        "subtract(B1, B2, Rest)\n/* An old try:\nidentification(_, _, wrong, wrong) :- true.\n*/\n",
        "true\nsubtract(B1, B2, Rest).\n",
        "true\nsubset(B2, B1),\ntruncation(_, _, Rest).\n",
    ],
)
@pytest.mark.parametrize("indent", ["", "  "])
def test_a_syntax_error_does_not_take_the_next_clause_with_it(mark_duce, right, ending, indent):
    source = edited(right, END_OF_ABSORPTION, ending)
    marked = mark_duce("".join(indent + line for line in source.splitlines(keepends=True)))
    assert marked.marks == WITHOUT_ABSORPTION
    assert len(marked.errors) == 1
    assert "because of the error on line" in marked.checks["Q2.2-example"].failures[0].why


@pytest.mark.parametrize(
    "helper",
    [
        "own(A, B, C) :- subtract(A, B, C).",
        "own([], _, []).\nown([X|A], B, C) :- subtract([X|A], B, C).",
        ":- dynamic seen/1.\nown(A, B, C) :- \\+ seen(A), subtract(A, B, C).",
    ],
)
def test_a_helper_after_a_missing_full_stop_is_kept(mark_duce, right, helper):
    source = edited(right, END_OF_ABSORPTION, f"subtract(B1, B2, Rest)\n\n{helper}\n")
    source = edited(source, "subtract(B2, B1, [Y])", "own([], [], []), own(B2, B1, [Y])")
    assert mark_duce(source).marks == WITHOUT_ABSORPTION


def test_each_missing_full_stop_is_named_at_its_line(mark_duce, right):
    source = edited(right, "xfx, <-).", "xfx, <-)").replace("Rest).", "Rest)").rstrip(".\n")
    marked = mark_duce(source)
    assert marked.marks == [2, 0, 0, 2, 0]
    lines = source.split("\n")
    assert [(lines[line - 1].strip()[:8], text) for line, text in marked.errors] == [
        (start, "Syntax error: this clause does not end with a full stop.")
        for start in (":- op(30", "subtract", "subtract", "intersec")
    ]


def test_a_comment_left_open_between_clauses_costs_nothing(mark_duce, right):
    marked = mark_duce(edited(right, "% Q2.3", "/* Q2.3"))
    assert marked.marks == ALL
    assert marked.errors == [
        (right.split("\n").index("% Q2.3") + 1, "Syntax error: this comment is never closed with `*/`.")
    ]


def test_a_load_that_never_ends_waits_for_a_person(mark_duce, right):
    marked = mark_duce(f"term_expansion(_, _) :- repeat, fail.\n{right}")
    assert len(marked.pending) == len(marked.checks)


def test_one_students_definitions_do_not_reach_the_next(mark_duce, right):
    assert mark_duce(f"{right}\nlists:subset(_, _) :- fail.\nintersection(_, _, []).\n").marks != ALL
    assert mark_duce(right).marks == ALL


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        *(
            (name, "Zoë’s “try” — 1…")
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman")
        ),
        ("gbk", "求两个列表的交集"),
        ("shift-jis", "表示するソース能"),
        ("euc-kr", "두 목록의 교집합"),
        ("cp1251", "пересечение списков"),
    ],
)
def test_any_encoding_and_line_ending(mark_duce, right, encoding, comment, newline):
    source = f"/* {comment} */\n" + right.replace("% Q2", f"% {comment}\n% Q2")
    marked = mark_duce(source.replace("\n", newline).encode(encoding))
    assert (marked.marks, marked.file.messages) == (ALL, ())


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("    ", "\u00a0\u00a0"),
        lambda text: "#!/usr/bin/env swipl\n" + text,
        lambda text: text.rstrip(),
        lambda text: text + "\x1a",
        lambda text: "% -*- coding: latin-1 -*- é\n" + text,
        lambda text: ":- module(part2, [absorption/4, op(300, xfx, <-)]).\n" + text,
        lambda text: ("\ufeff" + text).encode() + b"% pasted from elsewhere: \xe9\n",
    ],
)
def test_files_as_they_are_saved(mark_duce, right, change):
    assert mark_duce(change(right)).marks == ALL


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(range(256)), "a binary file"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1 a.}", "RTF"),
        (b"a.\n" * 800_000, "2 MB"),
    ],
    ids=["binary", "pdf", "rtf", "large"],
)
def test_what_is_no_program_waits_for_a_person(mark_duce, content, cause):
    marked = mark_duce(content)
    assert len(marked.pending) == len(marked.checks)
    assert cause in marked.file.problem


def test_an_empty_file_earns_nothing(mark_duce):
    marked = mark_duce("")
    assert (marked.marks, marked.pending) == ([0] * 5, [])
