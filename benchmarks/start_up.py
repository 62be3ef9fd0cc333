"""Time whole commands on small inputs: `grader check` beside plunit and Jupyter, and `reference j48` beside Weka.

    python benchmarks/start_up.py [--rounds N]

The commands take turns, after one round that is not timed. The last needs $GRADER_DATA/arff/iris.arff.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from duce_class import fixed_cases, make_class, plunit
from j48_weka import java
from timing import GRADER, ROOT, in_turns, run

NOTEBOOKS = {"rule_learning": "s01-*/rules.ipynb", "decision_trees": "s01-*/trees.ipynb"}


def compare(what: str, ours: Callable[[], int], theirs: Callable[[], int], rounds: int) -> None:
    if ours() or theirs():
        sys.exit(f"{what}: a command failed, so its time would mean nothing.")
    (wall, cpu), (peer_wall, peer_cpu) = in_turns([ours, theirs], rounds)
    print(
        f"{what:44}{wall:7.3f}{peer_wall:7.3f}{wall / peer_wall:7.2f}{cpu:10.3f}{peer_cpu:7.3f}{cpu / peer_cpu:7.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    print(f"{'Median seconds: ours, the peer, the ratio':44}{'wall':>21}{'processor':>24}")
    with tempfile.TemporaryDirectory() as scratch:
        due = make_class(source := Path(scratch, "class"), 10, 1)
        file = source / next(name for name, marks in due.items() if set(marks) == {"2"}) / "part2.pl"
        fixed_cases(cases := Path(scratch, "cases.pl"))
        check = partial(run, GRADER, "check", "comp3411", file)
        compare("comp3411 part2.pl, plunit", check, partial(plunit, cases, file), rounds)

        run(GRADER, "new", small := Path(scratch, "new"), "--kind", "notebook")
        notebooks = {small: small / "solution" / "work.ipynb"}
        notebooks |= {name: next((ROOT / "submissions" / name).glob(it)) for name, it in NOTEBOOKS.items()}
        # The samples end by calling the self-check, which does nothing under the grader either.
        Path(scratch, "check.py").write_text("def check_my_work(): pass")
        for assignment, original in notebooks.items():
            file = Path(shutil.copy(original, scratch))
            check = partial(run, GRADER, "check", assignment, file)
            path = f"{GRADER.parent}{os.pathsep}{os.environ['PATH']}"
            execute = partial(run, GRADER.with_name("jupyter"), "execute", file, PATH=path)
            compare(f"{Path(assignment).name} {file.name}, jupyter execute", check, execute, rounds)

    if (iris := Path(os.environ.get("GRADER_DATA", "."), "arff", "iris.arff")).is_file():
        weka = partial(run, *java(), "weka.classifiers.trees.J48", "-t", iris)
        compare(
            "reference j48 iris.arff, Weka",
            partial(run, GRADER.with_name("reference"), "j48", "-t", iris),
            weka,
            rounds,
        )
    else:
        print(f"J48 is not timed, as there is no {iris}.")


if __name__ == "__main__":
    main()
