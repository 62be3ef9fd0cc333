"""The page's features, in a browser. The students' keys are 1 to 4: ada, bo, cy and di."""

import json
from urllib.request import urlopen

import pytest

from grader.gradebook.decisions import Item, Kind

SCRIPT = "<img src=x onerror=document.title='run'>"
ESSAY = Item(Kind.MARK, "Q2-rubric-1")


def totals(course):
    return [course.entry(name).total for name in ("ada", "bo", "cy", "di")]


def test_a_question_is_marked_from_the_keyboard_and_the_files_follow(tutor, server, course, read_marks):
    kim = tutor("Kim")
    kim.press(f"fnhc{SCRIPT} Clear.\nk1jj0n")  # Typed ahead of the server.
    kim.press("m7\n")
    assert kim.text("#said").startswith("'7' is not a mark from 0 to 3.")
    kim.press("2,25\n")
    kim.see("#count:text('4 of 4 done in Q2')")
    kim.saved()
    assert (kim.page.locator("img").count(), SCRIPT in kim.text("#panel")) == (0, True)
    server.stop()
    assert [row["Q2"] for row in read_marks(course.out / "marks.csv").values()] == ["3", "1.5", "0", "2.25"]
    reports = {name: (course.out / "reports" / f"{name}.html").read_text() for name in ("ada", "bo", "cy")}
    assert [name for name, report in reports.items() if "Clear." in report] == ["ada", "bo"]


@pytest.mark.slow
def test_a_group_is_named_decided_together_and_undone_together(tutor, course):
    kim = tutor("Kim", "Q1/3")
    assert "Y is X." in kim.text("#work")
    kim.click(".group [data-do=names]")
    assert kim.text(".names") == "di"
    kim.press("gh")
    kim.answer("The handout was unclear.")
    kim.see("#said:text('Saved for 2 students.')")
    assert totals(course) == [2, 2, 1, 1]
    kim.press("kjj")
    kim.reload()
    kim.press("u")
    kim.see("#said:text('Undone for 2 students.')")
    assert totals(course) == [2, 2, 0, 0]

    course.decide("di", Item(Kind.MARK, "Q1-doubles"), "1", who="Bob", reason="His own.")
    kim.press("kgh")
    kim.answer("Again.")
    kim.see("#said:text('1 kept a mark of their own.')")
    kim.press("u]]")
    kim.saved()
    assert totals(course) == [2, 2, 0, 1]
    kim.see("#history:has-text('The handout was unclear.')")
    assert (kim.text("#count"), "10% of" in kim.text("#rule")) == ("0 of 4 done in all questions", True)


@pytest.mark.slow
def test_those_who_are_pending_for_one_cause_are_a_group(course, tutor):
    for name in "ada", "bo":
        (course.source / name / "double.pl").write_bytes(b"\0\1\2" * 50 + name.encode())
    course.grade()
    kim = tutor("Kim", "Q1/1")
    assert "1 other student pending for the same cause" in kim.text(".group")
    kim.press("gh")
    kim.saved()
    assert totals(course) == [1, 1, 0, 0]
    kim.press("]")
    assert kim.page.locator(".group").count() == 0


@pytest.mark.slow
def test_a_comment_with_marks_is_pinned_edited_listed_and_deleted(tutor, course):
    kim, lee = tutor("Kim", "Q1/1"), tutor("Lee", "Q1/2")
    kim.click("[data-line='1']")
    kim.press("Slow.")
    kim.key("Tab")
    kim.press("1\n")
    assert "Write +1 to add marks, or -1" in kim.text("#composer")
    kim.key("Home")
    kim.press("-\ncSecond.\n")
    kim.saved()
    assert kim.text("#work .pinned") == "-1 Slow."
    lee.see(".entry:has-text('Second.')")
    lee.press("1")
    lee.see("#earned:text-is('1 / 2')")
    kim.see(".entry:has-text('2 students')")
    kim.click(".entry:has-text('Slow.') [data-do=names]")
    assert kim.text(".names").split() == ["ada", "bo"]
    kim.click(".entry:has-text('Slow.') [data-do=edit]")
    kim.page.fill(".entry input.amount", "-0,5")
    kim.press("\n")
    lee.see("#earned:text-is('1.5 / 2')")
    assert course.entry("ada").comments("Q1") == ["Slow. (-0.5, double.pl, line 1)", "Second."]
    kim.click(".entry:has-text('Slow.') [data-do=edit]")
    kim.click("[data-do=delete]")
    assert "take it from 2 students" in kim.text("#prompt")
    kim.answer()
    lee.see("#earned:text-is('2 / 2')")
    lee.press("2")  # It has kept its key.
    lee.saved()
    assert [course.entry(name).comments("Q1") for name in ("ada", "bo")] == [["Second."]] * 2


@pytest.mark.slow
def test_a_name_or_an_id_that_is_typed_finds_the_student_and_marks_no_one(course, tutor, server, tmp_path):
    names = {"ada": "Hannah Núñez", "bo": "Carl Ng", "cy": "John Fung", "di": "Mary Hu"}
    rows = "".join(f"{id_},{name},0{number}12345\n" for number, (id_, name) in enumerate(names.items()))
    (tmp_path / "roster.csv").write_text(f"id,name,username\n{rows}")
    course.grade(roster=tmp_path / "roster.csv")
    kim = tutor("Kim")
    kim.page.clock.install()  # However slow the machine, the keys of a word then follow each other.
    kim.page.clock.pause_at(kim.page.evaluate("Date.now()") / 1000 + 3600)
    for question in "Q2", "Q1":  # In Q1 a mark would override the grader, so it opens a dialog.
        for typed, key in ("john", 3), ("hannah", 1), ("carl", 2), ("0312345", 4), ("fung", 3), ("mary", 4):
            kim.press(f"{typed}\n")
            if kim.page.locator("#finder[open]").count():
                kim.press("\n")
            assert (typed, kim.at) == (typed, f"{question}/{key}")
        kim.press("/nunez hannah\n")
        kim.key("Alt+f")
        assert kim.at == f"{question}/1"
        kim.press("[")
    kim.page.clock.resume()
    kim.saved()
    assert [server.decisions(key) for key in range(1, 5)] == [[]] * 4


@pytest.mark.slow
def test_a_name_that_is_typed_slowly_marks_no_one(course, tutor, server, tmp_path):
    names = {"ada": "Hannah Fung", "bo": "Humphrey Ng", "cy": "Hal Fu", "di": "Frances Li"}
    rows = "".join(f"{id_},{name},0{number}12345\n" for number, (id_, name) in enumerate(names.items()))
    (tmp_path / "roster.csv").write_text(f"id,name,username\n{rows}")
    course.grade(roster=tmp_path / "roster.csv")
    kim = tutor("Kim")
    kim.page.clock.install()
    kim.page.clock.pause_at(kim.page.evaluate("Date.now()") / 1000 + 3600)

    def slowly(keys):
        for key in keys:
            kim.press(key)
            kim.page.clock.run_for(2000)

    for question in "Q2", "Q1":  # In Q1 a mark would override the grader, so it opens a dialog.
        typed = {"frances": 4, "hannah": 1, "humphrey": 2, "hal": 3, "fung": 1, "0312345": 4, "fu": 3}
        for name, key in typed.items():
            slowly(f"{name}\n")
            if kim.page.locator("#finder[open]").count():
                kim.press("\n")
            assert (name, kim.at) == (name, f"{question}/{key}")
        kim.press("[")
    kim.press("]")
    slowly("fjh")  # These are commands, though each starts a name.
    kim.page.clock.resume()
    kim.saved()
    assert [[it.value for it in server.decisions(key)] for key in range(1, 5)] == [[], [], [3], [1.5]]


@pytest.mark.slow
def test_names_are_hidden_a_flag_is_cleared_and_both_attempts_are_listed(tutor, course):
    course.decide("ada", Item(Kind.MARK, "Q1-doubles"), "1", reason="Slow.")
    (course.source / "ada" / "double.pl").write_text("% By Ada.\ndouble(X, Y) :- Y is 2 * X.")
    (course.source / "ada" / "ada_notes.txt").write_text("Notes.")
    course.grade()
    kim = tutor("Kim")
    assert "By Ada." in kim.text("#work")
    kim.page.click("#hide")
    kim.see("#student:has-text('Student ')")
    assert "ada" not in kim.text("body").lower()
    assert "has changed since a marker saw it" in kim.text(".flag")
    kim.press("y]]")
    kim.saved()
    assert (course.entry("ada").flags, course.entry("ada").total) == ({}, 1)
    assert (kim.page.locator(".attempt").count(), "ada" in kim.text("body").lower()) == (2, False)
    kim.press("[[")
    kim.click("[data-do=pick]")
    kim.see("#said code:text('grader grade')")
    assert course.entry("ada").decisions[Item(Kind.FILE, "work")].value == "ada_notes.txt"


def test_a_failure_shows_the_student_s_line_without_their_name(server, course):
    (course.source / "ada" / "double.pl").write_text("double(X, X). % ada")
    course.grade()
    address = f"{server.address.rstrip('/')}/Q1/1/panel"
    shown, hidden = (json.load(urlopen(address + query))["items"][0]["details"] for query in ("", "?hide"))
    assert ("In double.pl, line 1." in shown, "% ada" in shown, "% ada" in hidden) == (True, True, False)
