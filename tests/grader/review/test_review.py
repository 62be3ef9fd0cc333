import time
import urllib.error
import urllib.request

import pytest

from grader import api
from grader.gradebook.decisions import Item, Kind

SCRIPT = "<img src=x onerror=document.title='run'>"


class Tutor:
    def __init__(self, browser, address, name):
        self.page, self.faults = browser.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(address)
        self.answer(name)

    def answer(self, text):
        self.page.wait_for_selector("#asking[open]")
        self.press(f"{text}\n")

    def press(self, keys, wait=True):
        self.page.keyboard.type(keys)
        if wait:
            self.page.wait_for_selector("body[aria-busy=false] .item")

    def text(self, selector):
        return self.page.locator(selector).inner_text()


@pytest.fixture
def served(course):
    with api.review(course.out) as page:
        yield page.address


@pytest.fixture
def tutor(browser, served):
    tutors = []
    yield lambda name: tutors.append(Tutor(browser, served, name)) or tutors[-1]
    for each in tutors:
        each.page.context.close()
        assert each.faults == []


def test_a_question_is_marked_from_the_keyboard_and_the_files_follow(tutor, course, read_marks):
    kim = tutor("Kim")
    kim.page.route("**/decide*", lambda route: (time.sleep(0.1), route.continue_()))
    kim.press(f"fnhc{SCRIPT} Clear.\nk1n0n")  # Typed ahead of the server.
    kim.press("m7\n")
    assert kim.text("#said") == "'7' is not a mark from 0 to 3."
    kim.press("m2,25\n")
    kim.page.wait_for_selector("#count:text('4 of 4 done')")
    deadline = time.monotonic() + 30
    while "pending\n" in (course.out / "marks.csv").read_text() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert [row["Q2"] for row in read_marks(course.out / "marks.csv").values()] == ["3", "1.5", "0", "2.25"]
    assert [
        name
        for name in ("ada", "bo", "cy")
        if "Clear." in (course.out / "reports" / f"{name}.html").read_text()
    ] == ["ada", "bo"]
    assert (kim.page.locator("img").count(), SCRIPT in kim.text("#panel")) == (0, True)


def test_an_override_has_a_reason_and_reaches_all_who_fail_alike(tutor, course):
    kim = tutor("Kim")
    kim.press("[jj")
    assert "Y is X." in kim.text("#work")
    kim.press("gh", wait=False)
    kim.answer("The handout was unclear.")
    assert kim.text("#said") == "Saved for 2 students."
    assert [course.entry(name).total for name in ("bo", "cy", "di")] == [2, 1, 1]
    kim.press("ju")
    assert [course.entry(name).total for name in ("cy", "di")] == [1, 0]
    kim.press("]]")
    assert "The handout was unclear." in kim.text("#history")


def test_two_tutors_do_not_overwrite_each_other(tutor, course):
    kim, lee = tutor("Kim"), tutor("Lee")
    assert (kim.page.input_value("#students"), lee.page.input_value("#students")) == ("1", "2")
    lee.press("k")
    kim.press("f")
    lee.press("0j")
    assert lee.text("#said").startswith("Kim has just changed this, so yours was not saved.")
    assert (lee.page.input_value(".mark"), course.entry("ada").total) == ("3", 5)


def test_names_are_hidden_on_request_and_a_flag_is_cleared_with_a_key(tutor, course):
    course.decide("ada", Item(Kind.MARK, "Q1-doubles"), "1", reason="Slow.")
    (course.source / "ada" / "double.pl").write_text("% By Ada.\ndouble(X, Y) :- Y is 2 * X.")
    course.grade()
    kim = tutor("Kim")
    assert "By Ada." in kim.text("#work")
    kim.page.check("#hide")
    kim.press("")
    assert "ada" not in kim.text("body").lower()
    assert "has changed since a marker saw it" in kim.text(".flag")
    kim.press("y")
    assert (course.entry("ada").flags, course.entry("ada").total) == ({}, 1)


def test_nothing_is_served_without_the_token_or_outside_the_class(served):
    root, token = served.rstrip("/").rsplit("/", 1)
    assert root.startswith("http://127.0.0.1:")
    for path in (
        "",
        "wrong/",
        "wrong/Q1/1/work",
        f"{token}/files/..%2Fgradebook.sqlite",
        f"{token}/Q1/99/work",
    ):
        with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{root}/{path}")
