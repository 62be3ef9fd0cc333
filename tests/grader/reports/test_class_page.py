import pytest
from playwright.sync_api import expect

from grader import api

ROSTER = 'id,name\ns1,José Álvarez\ns2,"Nguyen, Minh Anh"\ns3,Søren Kjær\ns4,Ada Okoro\n'


@pytest.fixture
def page(course, make_class, browser, tmp_path):
    work = {
        "s1": {"double.pl": "double(X, Y) :- Y is X + X.", "essay.docx": "a"},
        "s2": {"double.pl": "double(X, X)."},
        "s3": {"double.pl": "double(X, Y) :- Y is X + X."},
    }
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    source, out = make_class(tmp_path / "named", work), tmp_path / "named-marks"
    api.grade(course.assignment, source, out, roster=tmp_path / "roster.csv", jobs=1)
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((out / "index.html").as_uri())
    yield page
    page.close()


def test_it_answers_an_instructor_s_questions_in_order(page):
    headings = ["What needs you", "How they did", "What to teach again", "Find a student"]
    expect(page.locator("h2")).to_have_text(headings)
    expect(page.locator("#absent .who")).to_have_text("s4 Ada Okoro")
    expect(page.locator("#results .box")).to_have_text(
        "Pending marks count as 0 here. They could add up to 1 to the mean."
    )
    expect(page.locator("#teach summary")).to_have_text(
        ["1 student: fails the check “It doubles” (Q1; 2 marks lost)"]
    )
    status = page.locator("#marks tbody td.pending").first.bounding_box()
    assert status["x"] + status["width"] <= 360

    shown = page.locator("#marks tbody th")
    for typed, found in {"jose": "s1", "Minh Anh Nguyen": "s2", "kjaer, soren": "s3", "S4": "s4"}.items():
        page.fill("#find", typed)
        expect(shown).to_have_text([found])

    page.fill("#find", "s")
    page.select_option("#status", "complete")
    for _ in range(2):
        page.get_by_role("button", name="Total").click()
    page.get_by_role("link", name="Find a student").click()
    expect(shown).to_have_text(["s3", "s2"])
    shown.get_by_text("s3").click()
    expect(page.locator("h1")).to_contain_text("Søren")
    page.go_back()
    expect(shown).to_have_text(["s3", "s2"])
    expect(page.locator("#find")).to_have_value("s")

    page.goto(page.url.replace("index.html", "reports/s1.html"))
    expect(page.locator("#Q2 h2 .score")).to_have_text("pending / 3")
