import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import api
from grader.reports.markup import markdown
from grader.reports.text import cell, report_names

SCRIPT = "<img src=x onerror=document.title='run'>"
NAMES = [
    SCRIPT,
    "=1+1",
    "a;@SUM(1)",
    "[bold]ada[red]",
    "\x1b[2Jbo",
    "Zoë",
    "zoë",
    "CON",
    "cy\u202eevil",
    'q"uote,\nline',
]
PROGRAM = f"""double(1, "</pre>{SCRIPT}<script>document.title='run'</script>[/red]").
double(20, _) :- throw('\\e[2J{SCRIPT.replace("'", "")}').
% \x1b[2J </textarea>{SCRIPT}
broken( :- </code>{SCRIPT}.
"""


@pytest.fixture
def hostile(make_assignment, make_class, run_grader, tmp_path):
    public = '@check("Q1", marks=2, cases=FEW, probe=double)\ndef one(answers):\n    "Title."\n'
    public += '    raise Wrong(f"`{answers[0][0]}`")'
    assignment = make_assignment("", public)
    source = make_class(
        tmp_path / "class",
        {name: {f"{SCRIPT}.pl": PROGRAM} for name in NAMES} | {"\x1b[1m[x]": {"a.zip": ""}},
    )
    done = run_grader("grade", assignment, source, "--out", tmp_path / "marks")
    assert done.returncode == 0
    return assignment, source, tmp_path / "marks", done


def test_what_is_not_unicode_never_stops_the_class(make_assignment, make_class, notebook, tmp_path):
    quotes_it = """
        from grader.python import variable
        @check("Q1", marks=2, cases=[()], probe=variable("answer"))
        def one(answer):
            "Title."
            raise Wrong(answer, hint=answer) if len(answer) == 1 else Undecided(answer)
    """
    assignment = make_assignment("", quotes_it, toml=lambda text: text.replace("double.pl", "work.ipynb"))
    half = "\ud800"
    text = {"cell_type": "markdown", "source": half, "attachments": {"a": {half: half}}}
    work = {
        os.fsdecode(b"caf\xe9"): {
            "work.ipynb": notebook(text, f"answer = {half!r}; print(answer); raise ValueError(answer)")
        },
        "bo": {os.fsdecode(b"\xff.ipynb"): notebook(f"answer = {2 * half!r}")},
    }
    rows = api.grade(assignment, make_class(tmp_path / "class", work), tmp_path / "marks").rows
    assert [(row.student, row.status) for row in rows] == [("bo", "pending"), ("caf\\xe9", "complete")]


def test_in_a_browser(hostile, browser):
    out, page = hostile[2], browser.new_page()
    for path in [out / "index.html", *(out / "reports").iterdir()]:
        page.goto(path.as_uri())
        assert page.locator("img").count() == 0
        assert page.locator("script").count() == (path.name == "index.html")
    page.goto((out / "index.html").as_uri())
    page.locator("#marks").get_by_text(SCRIPT).click()
    assert page.locator("h1").inner_text().strip() == SCRIPT
    assert f"</pre>{SCRIPT}" in page.locator(".answers").first.inner_text()


def test_in_a_terminal(hostile, run_grader):
    assignment, source, _, graded = hostile
    checked = run_grader("check", assignment, source / "Zoë", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert checked.returncode == 1
    assert "\x1b" not in checked.stdout + graded.stdout
    assert "[/red]" in checked.stdout
    assert "\\x1b[1m[x]" in graded.stdout


def test_in_a_spreadsheet(hostile, read_marks):
    students = read_marks(hostile[2] / "marks.csv").keys()
    assert len(students) == len(NAMES) + 1 == len(list((hostile[2] / "reports").iterdir()))
    assert students >= {"'=1+1", "a;'@SUM(1)", "Zoë", 'q"uote,\nline'}


@pytest.mark.parametrize("text", ["z1234567", "O'Neil-Smith", "ada@example.org", "00123"])
def test_ordinary_names_are_left_as_they_are(text):
    assert cell(text) == text


@given(st.sets(st.text(min_size=1) | st.text("aA./é ", min_size=1)))
def test_report_names_are_safe_and_distinct(students):
    names = report_names(students).values()
    assert len({name.lower() for name in names}) == len(students)
    assert all(name.isascii() and name[0].isalnum() and "/" not in name and len(name) < 100 for name in names)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"So $p_i \log_2 p_i$ falls.", "<msub><mi>p</mi><mi>i</mi></msub>"),
        (
            "$$\n\\frac{a}{b} < 1\n$$",
            "<mfrac><mrow><mi>a</mi></mrow><mrow><mi>b</mi></mrow></mfrac><mo>&lt;</mo>",
        ),
        ("\\begin{align}\na &= b\n\\end{align}", "<mtable"),
        ("It costs $5 and then $6.", "It costs $5 and then $6."),
        (r"$\frac{$", r"<code>\frac{</code>"),
        (r"$\newcommand{\a}{\a\a}\a$", "<code>"),
        (r"$\text{<script>x</script>} \href{javascript:x}{y}$", "&lt;script&gt;"),
    ],
)
def test_latex_is_typeset_and_stays_harmless(text, shown):
    html = markdown(text)
    assert (shown in html, "href=" in html, "<script" in html) == (True, False, False)
