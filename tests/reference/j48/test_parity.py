"""`reference j48` against Weka 3.9.6's recorded output, byte for byte but for the timing lines."""

import os
from pathlib import Path

import pytest

FLAGS = {"default": [], "C0.1": ["-C", "0.1"], "M10": ["-M", "10"], "default.cv": []}
FLAGS["default.split66"] = ["-split-percentage", "66"]

COMPARISONS = 362
PUBLIC = sorted(
    path
    for path in Path(os.environ.get("GRADER_DATA") or "/nowhere").glob("weka-output/*/*.txt")
    if path.parent.name != "format"
)
GENERATED = Path(__file__).parent / "generated"
RECORDED = sorted(GENERATED.glob("*.txt"))


def test_every_public_output_is_compared(outside_data):
    assert len(PUBLIC) == COMPARISONS


# Without the data, each comparison still counts as a skipped test.
@pytest.mark.parametrize(
    "expected",
    PUBLIC or [Path(f"absent/{n}") for n in range(COMPARISONS)],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_public_data_sets(command, outside_data, expected):
    name = expected.parent.name
    files = ["-t", outside_data / ("arff-format" if name.startswith("own-") else "arff") / f"{name}.arff"]
    if name == "adult":
        files = ["-t", outside_data / "adult/adult-train.arff"]
        if not expected.stem.startswith("default."):
            files += ["-T", outside_data / "adult/adult-test.arff"]
    outcome = command("j48", *files, *FLAGS.get(expected.stem, [f"-{expected.stem}"]))
    assert outcome.untimed == expected.read_text()


def test_uci_files_give_what_the_arff_files_give(command, outside_data):
    outcome = command("j48", "-t", outside_data / "adult/adult.data", "-T", outside_data / "adult/adult.test")
    assert outcome.untimed == (outside_data / "weka-output/adult/default.txt").read_text()


def test_there_are_generated_tables():
    assert len(RECORDED) >= 20


@pytest.mark.parametrize("recording", RECORDED, ids=lambda path: path.stem)
def test_generated_tables(command, monkeypatch, recording):
    """Each file is a line of arguments and then Weka's output. `benchmarks/j48_parity.py` records them."""
    arguments, expected = recording.read_text().split("\n", 1)
    monkeypatch.chdir(GENERATED)
    assert command("j48", *arguments.split()).untimed == expected
