from grader import api


def test_the_class_page_has_difficulty_and_points_at_a_check_that_nearly_all_fail(
    make_assignment, make_class, tmp_path
):
    work = {f"s{number}": {"double.pl": f"double(X, Y) :- Y is X + {number}."} for number in range(4)}
    source = make_class(
        tmp_path / "class", work | {"right": {"double.pl": "double(X, Y) :- Y is X + X."}, "none": {}}
    )
    summary = api.grade(make_assignment(), source, tmp_path / "marks", jobs=1)
    figures = summary.difficulties.questions["Q1"]
    assert (figures.lost, figures.nothing_lost, figures.students) == (0.8, 1, 5)
    assert "4 of 5 students fail this check of Q1" in (tmp_path / "marks" / "index.html").read_text()
    (source / "s0" / "double.pl").write_text("double(X, Y) :- Y is 2 * X.")
    assert api.grade(make_assignment(), source, tmp_path / "marks", jobs=1).difficulties.suspects == []


def test_an_unanswered_question_says_nothing_of_the_handout(make_assignment, make_class, tmp_path):
    work = {f"s{number}": {"double.pl": f"other({number})."} for number in range(6)}
    summary = api.grade(make_assignment(), make_class(tmp_path / "class", work), tmp_path / "marks", jobs=1)
    figures = summary.difficulties.questions["Q1"]
    assert (figures.unanswered, figures.students, summary.difficulties.suspects, summary.causes) == (
        6,
        0,
        [],
        [],
    )
