import os
import re
import shutil
import subprocess

import pytest

from grader.languages.prolog.install import find_swipl


@pytest.fixture
def visit(demo, browser):
    page = browser.new_page()

    def open_page(pattern, width=1100):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(next(demo[0].rglob(pattern)).as_uri())
        return page

    yield open_page
    page.close()


def test_a_lost_mark_shows_the_query_both_answers_and_the_difference(visit):
    failure = visit("*drops-a-literal.html").locator('[id="Q2.1"] .failure').first
    said = "c is missing from the body of the second output. This cost 2 marks, in 3 checks."
    assert failure.locator("p").first.inner_text() == said
    query, theirs, right = failure.locator(".query, .answers pre").all_inner_texts()
    assert query == "intra_construction(x <- [b,c,d,e], x <- [a,b,d,f], X, Y, Z)."
    assert ("Y = z1 <- [e]" in theirs, "Y = z1 <- [c,e]" in right) == (True, True)


def test_the_clause_stands_beside_the_case_and_the_whole_file_is_numbered_in_print(visit, samples):
    page = visit("*drops-a-literal.html")
    lines = (samples / "z0000028-drops-a-literal" / "part2.pl").read_text().splitlines()
    blamed = page.locator('[id="Q2.1"] .blame .at')
    assert blamed.first.inner_text().startswith("intra_construction(")
    assert blamed.first.inner_text() == lines[int(blamed.first.get_attribute("data-line")) - 1]
    page.emulate_media(media="print")
    listing = page.locator(".listing pre")
    assert (listing.all_text_contents(), listing.last.is_visible()) == (lines, True)
    assert page.locator(".listing .at").first.inner_text() == blamed.first.inner_text()
    assert page.locator('[id="Q2.1"] .command').count() == page.locator(".command").count() == 1


def test_pages_are_dark_on_a_dark_screen_and_never_in_print(visit):
    for name in "index.html", "*drops-a-literal.html":
        page, colours = visit(name), []
        for media in "screen", "print":
            page.emulate_media(media=media, color_scheme="dark")
            colours.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert colours == ["rgb(20, 23, 29)", "rgb(255, 255, 255)"]


def test_a_load_error_stands_beside_its_highlighted_line(visit):
    source = visit("*missing-full-stop.html").locator("main > .source.failed")
    assert source.locator(".at").inner_text().strip() == "subtract(B1, B2, Rest)"
    assert source.locator(".at .nv").all_inner_texts() == ["B1", "B2", "Rest"]
    assert "does not end with a full stop" in source.locator(".at + .box").inner_text()


def test_the_class_page_groups_causes_and_shows_the_spread(visit):
    page = visit("index.html")
    cause = page.locator("#teach > details", has_text="2 students: no subset test")
    cause.locator("summary").click()
    assert cause.locator(".who a").all_inner_texts() == [
        "z0000014-misprint-and-no-subset",
        "z0000015-no-subset-test",
    ]
    bars = page.locator(".spread li").evaluate_all("bars => bars.map(bar => parseInt(bar.ariaLabel))")
    assert sum(bars) == 39


def test_the_table_sorts_by_number_with_blanks_last(visit):
    page = visit("index.html")
    for descending in False, True:
        page.get_by_role("button", name="Total").click()
        *totals, blank = page.locator("#marks tbody td:nth-child(3)").all_inner_texts()
        assert (totals, blank) == (sorted(totals, key=float, reverse=descending), "")
    page.fill("#find", "GBK")
    assert page.locator("#marks tbody th").all_inner_texts() == ["z0000010-gbk-comments"]


def test_every_page_fits_a_phone_and_fetches_nothing(visit, demo):
    fetched = []
    visit("index.html").on("request", lambda request: fetched.append(request.url))
    pages = list(demo[0].rglob("*.html"))
    for path in pages:
        assert visit(path.name, width=360).evaluate("document.documentElement.scrollWidth") <= 360, path.name
    assert [url for url in fetched if not url.startswith("data:")] == [path.as_uri() for path in pages]


@pytest.mark.parametrize(
    "header", [":- op(300, xfx, <-).\n", "", ":- module('my $work', []).\n:- op(300, xfx, <-).\n"]
)
def test_the_query_can_be_pasted_into_swipl(mark_duce, right, tmp_path, header):
    source = header + right.replace(":- op(300, xfx, <-).", "").replace("subset(B2, B1),", "")
    marked = mark_duce(source)
    failure = marked.checks["Q2.2-never_wrong"].failures[-1]
    (tmp_path / "part2.pl").write_text(source)
    path = f"{find_swipl().executable.parent}{os.pathsep}{os.environ['PATH']}"
    session = subprocess.run(
        [shutil.which("sh"), "-c", marked.file.command],
        input=f"{failure.query}\n",
        env={"PATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=30,
        check=False,
    )
    assert failure.answer == "X = a <- [b,d],\nY = b <- [c,e]."
    assert re.findall(r"\w+", session.stdout) == re.findall(r"\w+", failure.answer)


def test_a_title_that_is_the_id_is_given_once(make_assignment, make_class, run_grader, tmp_path):
    assignment = make_assignment(toml=lambda text: text.replace('title = "Double"', 'title = "Q1"'))
    source = make_class(tmp_path / "class", {"ada": {"double.pl": "double(X, X)."}})
    run_grader("grade", assignment, source, "--out", tmp_path / "marks")
    assert '<span class="what">Q1</span>' in (tmp_path / "marks" / "reports" / "ada.html").read_text()
