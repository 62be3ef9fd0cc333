from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def basics():
    return ROOT / "specs" / "prolog_basics"


@pytest.fixture(scope="session")
def program():
    """The `basics.pl` of the sample whose name starts so."""
    return lambda start: next((ROOT / "submissions" / "prolog_basics").glob(f"{start}*")) / "basics.pl"
