"""Reads existing Python tests. Each module here is one format, and gives nothing if the source is not in it."""

from grader.languages.importing import Draft, Source, Trial
from grader.languages.python.imported.formats import doctests, nbgrader, ok_files, otter_master, pytest_suites


def read(source: Source, trial: Trial) -> Draft | None:
    """The first format that fits. Those with the plainest signs come first."""
    readers = (
        nbgrader.read,
        otter_master.read,
        ok_files.read,
        nbgrader.read_markers,
        pytest_suites.read,
        doctests.read,
    )
    return next(filter(None, (reader(source, trial) for reader in readers)), None)
