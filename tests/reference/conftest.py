import os
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from reference.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def untimed(self):
        return re.sub(r"(?m)^Time taken.*\n", "", self.out)


@pytest.fixture
def command(capsys):
    """Run `reference` in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def outside_data():
    """The folder of public data sets and Weka's output for them."""
    folder = Path(os.environ.get("GRADER_DATA") or "/nowhere")
    if not (folder / "weka-output").is_dir():
        pytest.skip("GRADER_DATA does not hold the public data sets")
    return folder


@pytest.fixture
def saved(tmp_path):
    """Write a file, and give its path."""

    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save
