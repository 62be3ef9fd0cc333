import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]


@pytest.fixture(scope="session")
def basics():
    return ROOT / "specs" / "prolog_basics"


@pytest.fixture(scope="session")
def program():
    """The `basics.pl` of the sample whose name starts so."""
    return lambda start: next((ROOT / "submissions" / "prolog_basics").glob(f"{start}*")) / "basics.pl"


@pytest.fixture(scope="session")
def bare_environment(tmp_path_factory):
    """A virtual environment with links to only these libraries, and no ilp-grader."""

    def make(pins):
        home = tmp_path_factory.mktemp("bare")
        venv.create(home, symlinks=True)
        site = Path(sysconfig.get_path("purelib", vars={"base": home}))
        libraries = [distribution(pin.partition("==")[0]) for pin in pins.split()]
        tops = {file.parts[0]: library for library in libraries for file in library.files}
        for top in tops.keys() - {".."}:
            (site / top).symlink_to(tops[top].locate_file(top))
        return home

    return make
