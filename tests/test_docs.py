import doctest
import re
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCSTRINGS = sorted(
    path.relative_to(ROOT)
    for path in (*ROOT.glob("reference/**/*.py"), *ROOT.glob("grader/**/*.py"))
    if "    >>> " in path.read_text()
)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\n>>> " in page.read_text()], ids=lambda page: page.name
)
def test_the_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("path", DOCSTRINGS, ids=str)
def test_the_examples_in_docstrings(path):
    failed, tried = doctest.testmod(
        import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    )
    assert (failed, tried > 0) == (0, True)


def test_the_walk_from_download_to_upload(samples, zipped, run_grader, browser, tmp_path):
    commands = re.findall(r"^    grader (.*)", (ROOT / "docs" / "course.md").read_text(), re.MULTILINE)
    grade, review, similar, export = (command.replace("8400", "0").split() for command in commands)
    drawn = {file.name: file.read_bytes() for file in (samples / "z0000007-endless-answers").iterdir()}
    download = {f"okoromina_4021_8800{len(name)}_{name}": content for name, content in drawn.items()}
    download["lisam_LATE_4022_88020_part2-1.pl"] = drawn["part2.pl"]
    (tmp_path / "submissions.zip").write_bytes(zipped(download))
    sheet = 'Student,ID,SIS User ID,Section,Duce (7)\nPoints Possible,,,,20\n"Okoro, Mina",4021,01,T,{}\n'
    sheet += '"Li, Sam",4022,02,T,{}\n"Dijk, Jo",4023,03,T,\n'
    (tmp_path / "grades.csv").write_text(sheet.format("", ""))

    assert "Handed in nothing: 03." in run_grader(*grade, cwd=tmp_path).stdout
    assert "pending for 2 students" in run_grader(*export, cwd=tmp_path).stderr

    grader = Path(sys.executable).with_name("grader")
    with subprocess.Popen([grader, *review], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        page = browser.new_page()
        try:
            page.goto(server.stdout.readline().split()[-1])
            page.wait_for_selector("#asking[open]")
            for keys, shown in [
                ("Kim\n", "img.page"),
                ("tLength = long: skips\nLength = short: reads", "#verdict :text('does not fit example')"),
            ]:
                page.keyboard.type(keys)
                page.wait_for_selector(shown)
            page.keyboard.press("Escape")
            page.keyboard.type("ffffff]")
            page.wait_for_selector("body[aria-busy=false]")
            page.keyboard.type("h" * page.locator("[data-pending]").count() + "]]]]]]n")
            page.wait_for_selector("body[aria-busy=false]")
            page.keyboard.type("m6\n")
            page.wait_for_selector("#count:text('2 of 2 done')")
            page.wait_for_selector("#status:text('All saved')")
        finally:
            page.close()
            server.terminate()
    assert server.returncode == 0

    assert "Nothing had changed in 2 submissions" in run_grader(*grade, cwd=tmp_path).stdout
    assert "01 and 02 (part2.pl)" in run_grader(*similar, cwd=tmp_path).stdout
    assert run_grader(*export, cwd=tmp_path).returncode == 0
    assert (tmp_path / "upload.csv").read_text() == sheet.format("17.5", "8").removesuffix(
        '"Dijk, Jo",4023,03,T,\n'
    )
    with zipfile.ZipFile(tmp_path / "upload-feedback.zip") as packed:
        assert "6 days late" in packed.read("lisam_4022_88020_feedback.pl").decode()
