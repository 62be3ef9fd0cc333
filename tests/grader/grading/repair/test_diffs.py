import json
import subprocess
from dataclasses import replace

import pytest

from grader.execution.workspace import Workspace
from grader.grading.repair.diffs import described
from grader.languages import languages
from grader.languages.program import Program

CODE = "# Caf\u00e9\ndef f(x):\n    return x + 1"
CELLS = [{"cell_type": "markdown", "source": "return x + 1"}, {"cell_type": "code", "source": CODE}]
LISTED = [{**cell, "source": cell["source"].splitlines(keepends=True)} for cell in CELLS]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.py", CODE.replace("\n", "\r").encode()),
        ("a.py", CODE.replace("\n", "\r\n", 1).encode("cp1252")),
        ("my a.py", f"{CODE}\n".encode("utf-8-sig")),
        ("a.ipynb", json.dumps({"cells": CELLS}).encode()),
        (
            "a.ipynb",
            json.dumps({"cells": LISTED}, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(),
        ),
        (
            "a.ipynb",
            json.dumps({"worksheets": [{"cells": LISTED}]}, indent=1).replace("source", "input").encode(),
        ),
    ],
)
def test_patch_makes_the_change_and_no_other(name, data, tmp_path):
    program = Program.read(languages()["python"], Workspace.of(name, data))
    mended = replace(program, cells=tuple(cell.replace("x + 1", "x - 1") for cell in program.cells))
    [(repair, [place])] = described(program, mended)
    (tmp_path / name).write_bytes(data)
    subprocess.run(["patch", "-p0", "--fuzz=0"], cwd=tmp_path, input=repair.diff.encode(), check=True)
    assert (tmp_path / name).read_bytes() == b"x - 1".join(data.rsplit(b"x + 1", 1))
    assert place.line == 3
