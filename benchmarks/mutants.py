"""Times `verify --mutants` on Part 2 of comp3411, beside marking as many submissions as it has mutants.

python benchmarks/mutants.py [--rounds N]
"""

import argparse
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

from duce_class import make_class
from timing import GRADER, read_rows, require_marks, run, seconds

from grader.api import plan_for
from grader.authoring.loading import load_assignment
from grader.execution.pool import usable_cores
from grader.execution.sandbox.policy import AUTO
from grader.grading.plan import Slot
from grader.grading.repair.variants import VariantTester
from grader.tools.verify.mutants import mutants_of

QUESTIONS = [f"Q2.{number}" for number in range(1, 6)]


def write_mutants(folder: Path) -> int:
    """A class in which each student hands in one mutant. Returns its size."""
    plan, slot = plan_for(load_assignment("comp3411"), None, []), Slot("part2", "prolog")
    with closing(VariantTester(plan, slot, [plan.context(slot, (), AUTO)])) as tester:
        mutants = list(mutants_of(tester))
    for number, mutant in enumerate(mutants):
        (folder / f"m{number:04}").mkdir(parents=True)
        (folder / f"m{number:04}" / "part2.pl").write_bytes(
            tester.solution.edited(mutant.edit).workspace.read("part2.pl")
        )
    return len(mutants)


def verify(report: Path) -> tuple[float, float, int]:
    """The time of the whole command, that of its mutants alone, and how many survived."""
    whole = seconds(run, GRADER, "verify", "comp3411", "--only", "part2.pl", "--mutants", "--junit", report)
    suites = ElementTree.parse(report).getroot()
    if suites.get("failures") != "0":
        sys.exit("comp3411 does not pass `grader verify --mutants`.")
    *_, mutants = suites.iter("testcase")
    allowed = re.search(r"(\d+) allowed", mutants.findtext("system-out", ""))
    return whole, float(mutants.attrib["time"]), int(allowed[1])


def grade(source: Path, out: Path) -> float:
    return seconds(run, GRADER, "grade", "comp3411", source, "--out", out, "--afresh")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = range(parser.parse_args().rounds)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        count = write_mutants(scratch / "mutants")
        due = make_class(scratch / "usual", count, seed=0)
        times = [
            (*verify(scratch / "junit.xml"), grade(scratch / "usual", scratch / "marks")) for _ in rounds
        ]
        require_marks(scratch / "marks", QUESTIONS, due)
        whole, alone, survivors, usual = map(median, zip(*times, strict=True))
        as_class = grade(scratch / "mutants", scratch / "mutants' marks")
        rows = read_rows(scratch / "mutants' marks" / "marks.csv")
    if (full := sum(all(row[q] == "2" for q in QUESTIONS) for row in rows)) != survivors:
        sys.exit(f"{survivors} mutants survive, but {full} get full marks when they are marked.")
    print(f"{count} mutants, of which {full} survive, on {usable_cores()} cores")
    for label, time in {
        "verify --mutants: the mutants alone": alone,
        "verify --mutants: the whole command": whole,
        "grade: a usual class of that size": usual,
        "grade: the mutants as a class": as_class,
    }.items():
        print(f"{label:38}{time:7.1f} s{time / usual:7.2f} of the usual class")


if __name__ == "__main__":
    main()
