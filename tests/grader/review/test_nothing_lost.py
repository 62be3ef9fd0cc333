"""Two tutors, dropped connections and restarts, in a browser. The students' keys are 1 to 4: ada, bo, cy and di."""

import random
from fractions import Fraction

import pytest

from grader.gradebook import Gradebook
from grader.gradebook.decisions import Item, Kind
from grader.results import format_marks

ESSAY = Item(Kind.MARK, "Q2-rubric-1")
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


def values(server, key):
    return [decision.value for decision in server.decisions(key)]


def test_a_click_lands_though_leaving_a_box_saves_and_a_bad_mark_stops_the_move(tutor, server):
    kim = tutor("Kim")
    kim.press("cWell argued.")
    kim.click("[data-do=full]")
    kim.press("m1")
    kim.click(".entry input")
    kim.saved()
    assert values(server, 1) == ["Well argued.", 3, 1, None]
    kim.press("m7")
    kim.click("#pending")
    assert (kim.at, kim.text("#status"), kim.marks) == ("Q2/1", "1 not saved", ["7"])
    assert "'7' is not a mark from 0 to 3." in kim.text("#said")
    kim.key("Escape")
    kim.press("cHalf a")
    kim.key("Escape")
    kim.press("j")
    assert 'ada, Q2: Typed: "Half a"' in kim.text("#unsaved")
    kim.press("k")
    assert (kim.page.input_value("#comment"), kim.marks, len(values(server, 1))) == ("Half a", ["1"], 4)


def test_no_one_replaces_a_mark_unseen_and_typing_is_not_disturbed(tutor, server):
    kim = tutor("Kim")
    kim.page.wait_for_event("response", lambda response: "key=1" in response.url)
    lee = tutor("Lee")
    assert (kim.at, lee.at) == ("Q2/1", "Q2/2")
    lee.press("kcStill typ")
    kim.see("#also:text('Lee')")
    kim.press("f")
    lee.see(".item:has-text('By Kim')")
    lee.press("ing.\n0")
    assert lee.text("#prompt") == "Kim gave 3. Replace it with 0?"
    lee.answer()
    kim.see(".item:has-text('By Lee')")
    assert values(server, 1) == [3, "Still typing.", 0]

    lee.offline()
    kim.press("h")
    kim.answer()
    kim.saved()
    lee.press("fm2\n")
    lee.offline(False)
    lee.see("#status:text-is('2 not saved')")
    lee.see(".item:has-text('The mark 2: Kim has just changed this')")
    lee.see(".item:has-text('By Kim')")
    assert (lee.marks, values(server, 1)[3:]) == (["1.5"], [1.5])


@pytest.mark.slow
def test_what_is_entered_offline_on_a_phone_is_shown_as_unsaved_and_sent_later(tutor, server):
    kim = tutor("Kim", **PHONE)
    kim.offline()
    kim.page.tap("[data-do=half]")
    kim.press("[")
    kim.press("cFor the essay.\n")
    kim.see("#status:text-is('2 not saved')")
    assert (kim.at, kim.text("#questions [aria-current]"), "Not saved" in kim.text(".item")) == (
        "Q2/1",
        "Q2",
        True,
    )
    for selector in "#status", "#trouble", "#unsaved p >> nth=0":
        box = kim.page.locator(selector).bounding_box()
        assert (box["x"] + box["width"] <= 375, 0 <= box["y"] < 700) == (True, True)
    assert (kim.page.locator("#trouble code").count(), "`" in kim.text("footer")) == (1, False)
    kim.offline(False)
    kim.saved()
    assert [(d.item.subject, d.value) for d in server.decisions(1)] == [
        (ESSAY.subject, 1.5),
        ("Q2", "For the essay."),
    ]


@pytest.mark.slow
def test_the_address_and_what_was_typed_outlive_the_server_and_the_page(tutor, server):
    kim, address = tutor("Kim"), server.address
    server.stop()
    kim.press("hfcNot yet")
    kim.see("#status:text-is('3 not saved')")
    kim.page.goto("about:blank")
    server.start()
    assert server.address == address
    kim.page.goto(f"{address}#Q2/1")
    kim.see("#earned:text-is('3 / 3')")
    assert (values(server, 1), kim.page.input_value("#comment")) == ([1.5, 3], "Not yet")


@pytest.mark.slow
def test_a_change_whose_reply_was_lost_counts_once(tutor, server, course):
    def lose_reply(route):
        route.fetch()
        course.decide("ada", ESSAY, None, who="Lee")
        route.abort()

    kim = tutor("Kim")
    kim.page.route("**/change*", lose_reply, times=1)
    kim.press("f")
    kim.saved()
    kim.see(".item[data-pending]")
    assert values(server, 1) == [3, None]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_after_a_random_walk_the_pages_and_the_gradebook_agree(tutor, server, seed):
    """Each mark and comment that is typed is unlike any other, so each can be followed to where it ended."""
    choose, tutors = random.Random(seed), [tutor("Kim", "Q2/3"), tutor("Lee", "Q2/3", **PHONE)]
    entered, offline = [], set()

    def confirm(one):
        if one.page.locator("#asking[open]").count():
            one.answer("A reason." if one.page.is_visible("#answer") else "")

    def lose_reply(route):
        try:
            route.fetch()
        finally:
            route.abort()

    for step in range(1, 71):
        one = choose.choice(tutors)
        action = choose.choice(
            [*"mmmmccjk[]gu1", "click", "connection", "connection", "reload", "restart", "lose"]
        )
        question, key = one.at.split("/")
        if action == "m" and question != "hand-in":
            entered.append(
                (one, int(key), Fraction(step, 100) + 1, f"The mark {format_marks(Fraction(step, 100) + 1)}.")
            )
            one.press(f"m1.{step:02}\n")
        elif action == "c" and question != "hand-in":
            entered.append((one, int(key), f"Note {step}.", f'"Note {step}."'))
            one.press(f"cNote {step}.")
            one.key("Tab")
            one.press(f"{choose.choice(['', '-0.25', '+0.5'])}\n")
        elif action == "click":
            one.click("[data-do=none]")
        elif action == "connection":
            offline ^= {one}
            one.offline(one in offline)
        elif action == "reload" and one not in offline:
            one.reload()
        elif action == "restart":
            server.stop()
            server.start()
        elif action == "lose" and one not in offline:
            one.page.route("**/change*", lose_reply, times=1)
        elif action in [*"jk[]gu"] or (action == "1" and one.page.locator(".entry kbd:text-is('1')").count()):
            one.press(action)
        confirm(one)

    for one in tutors:
        one.offline(False)
    for one in tutors:
        one.page.wait_for_function("async () => !(await import('./static/outbox.js')).unsent().length")
    for one, key, value, words in entered:
        stored = [d for d in server.decisions(key) if d.value == value and d.who == one.name]
        assert stored or words in one.text("#unsaved"), (one.name, key, value)
    assert sum(value in values(server, key) for _, key, value, _ in entered) > len(entered) / 2

    with Gradebook(server.folder) as book:
        entries = list(book.entries())
    for one in tutors:
        for entry, question in ((entry, question) for entry in entries for question in ("Q1", "Q2")):
            one.page.evaluate(f"location.hash = '{question}/{entry.key}'")
            check = next(check for check in entry.result.checks if check.question == question)
            mark = "" if check.outcome == "pending" else format_marks(check.earned)
            earned = f"{format_marks(entry.result.earned_in(question))} / {check.marks}"
            given = sorted(comment.text for comment in entry.given(question).values())
            one.page.wait_for_function(
                """wanted => JSON.stringify(wanted) === JSON.stringify([
                    document.querySelector("[data-at]").dataset.at,
                    document.querySelector(".mark").value,
                    document.querySelector("#earned").textContent,
                    [...document.querySelectorAll(".entry :checked ~ .words")].map(its => its.textContent).sort(),
                ])""",
                arg=[f"{question}/{entry.key}", mark, earned, given],
            )
