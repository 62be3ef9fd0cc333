import json
import re
import shlex
from pathlib import Path

import pytest

from grader.api.authoring import new
from grader.errors import InputError

GUIDE = Path(__file__).resolve().parents[4] / "docs" / "authoring.md"


def test_the_guide_leads_from_nothing_to_a_marked_class(tmp_path, run_grader, read_marks):
    guide = GUIDE.read_text().partition("\n## The folder")[0]
    for file, language, block in re.findall(r"(?:Add to `(\S+)`:\n\n)?```(\w+)\n(.*?)```", guide, re.DOTALL):
        if language == "sh":
            for command in block.splitlines():
                done = run_grader(*shlex.split(command)[1:], cwd=tmp_path)
                assert done.returncode == 0, command + done.stdout + done.stderr
        else:
            (tmp_path / file).write_text((tmp_path / file).read_text() + "\n" + block)
    marks = read_marks(tmp_path / "marks" / "marks.csv")
    assert [(row["Q1"], row["Q2"]) for row in marks.values()] == [("2", "0"), ("0.5", "0"), ("0", "0")]
    assert (tmp_path / "for-students" / "check.py").is_file()


@pytest.mark.parametrize("kind", ["python", "notebook"])  # The guide makes the third kind.
def test_a_new_assignment_is_sound_as_it_stands(tmp_path, run_grader, kind):
    folder = new(tmp_path / "a name with spaces", kind)
    done = run_grader("verify", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "grader verify ." in (folder / ".github" / "workflows" / "verify.yml").read_text()
    if kind == "notebook":
        assert json.loads((folder / "starter" / "work.ipynb").read_text())["nbformat"] == 4


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "handout.md").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        new(tmp_path, "prolog")
    with pytest.raises(InputError, match="cannot be written"):
        new(tmp_path / "handout.md", "prolog")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
