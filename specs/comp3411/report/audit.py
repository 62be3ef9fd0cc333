"""Says of each pasted run whether it is reproduced, consistent or inconsistent, with the figures."""

import re
from collections import Counter
from collections.abc import Iterator

from grader import Data
from reference.errors import InputError
from reference.j48 import Options

from .consistency import contradictions, is_excerpt, oddities, setting
from .pasted import ALL_ROWS, CROSS_VALIDATION, SPLIT, TEST_SET, TRAINING, Run, Scores, find_runs
from .rerun import Published, versions

MOST_RUNS = 12
ADULT = "adult.data", "adult.names", "adult.test"
USUAL_TESTS = {TRAINING: 0, TEST_SET: 0, CROSS_VALIDATION: 10, SPLIT: 66}
CONSISTENT = "consistent: its figures agree with each other."
NO_ESTIMATE = "That is no estimate of its accuracy on new rows."


def findings(text: str, data: Data) -> Iterator[str]:
    """The evidence on Q1.2 in a report's text."""
    folders = {data[name].parent if name in data else None for name in ADULT}
    folder = folders.pop() if len(folders) == 1 else None
    adults = list(versions(folder)) if folder else []
    runs, prose = find_runs(text)
    runs = [run for run in runs if run.scores or run.leaves or not _is_for_the_reading_table(run)]
    for number, run in enumerate(runs[:MOST_RUNS], 1):
        yield f"Run {number} is {_verdict(run, adults)}\n{_description(run)}"
        if {scores.mode for scores in run.scores} == {TRAINING}:
            yield f"Run {number} is tested only on its training data. {NO_ESTIMATE}"
    if len(runs) > MOST_RUNS:
        yield f"{len(runs) - MOST_RUNS} more runs were not looked at."
    if not runs:
        yield "No output of Weka's is pasted as text."
    known = {
        (f"run {n}", s.mode): s.percent for n, run in enumerate(runs, 1) for s in run.scores if s.percent
    }
    if adults and not known:
        tests = {mode: adults[0].tested(Options(), mode, value) for mode, value in USUAL_TESTS.items()}
        known = {("default J48 on Adult", mode): 100 * test.accuracy for mode, test in tests.items() if test}
    yield from _quotations(prose, known)


def _verdict(run: Run, adults: list[Published]) -> str:
    if faults := list(contradictions(run)):
        return f"inconsistent: {'; '.join(faults)}."
    if odd := list(oddities(run)):
        return f"{CONSISTENT} Its rows must be weighted, or some have no class: {'; '.join(odd)}."
    if not adults:
        return f"{CONSISTENT} It was not rerun, because Adult is missing here."
    training = adults[0].training
    if run.instances not in (None, len(training)) or run.attributes not in (None, len(training.attributes)):
        published = f"{len(training):,} instances and {len(training.attributes)} attributes"
        return f"{CONSISTENT} The data was prepared in some other way, as Adult has {published}."
    try:
        if run.learner not in ("", "J48"):
            raise InputError("it is no run of J48.")
        options = Options.from_flags(run.flags or "")
    except InputError as error:
        return f"{CONSISTENT} It was not rerun: {error}"
    if _is_of_some_rows(run) and not run.scores:
        return f"{CONSISTENT} It was not rerun: it is only the tree for {run.trained_on}."
    if any(next(_differences(run, adult, options), None) is None for adult in adults):
        return "reproduced: our J48 gives the same on Adult as published."
    ours = next(_differences(run, adults[0], options))
    if run.flags is None:
        return f"{CONSISTENT} Its options are not pasted, so it could not be rerun. With the defaults our J48 {ours}."
    return (
        f"{CONSISTENT} On Adult as published our J48 {ours}, so the data, its order or the seed may differ."
    )


def _is_of_some_rows(run: Run) -> bool:
    return run.trained_on not in ("", ALL_ROWS)


def _differences(run: Run, adult: Published, options: Options) -> Iterator[str]:
    """The cheapest comparisons come first."""
    model = adult.model(options)
    [ours], _ = find_runs(str(model))
    theirs, our_branches = (Counter(branch[1:] for branch in each.branches) for each in (run, ours))
    same_tree = (
        theirs <= our_branches
        if is_excerpt(run) or run.leaves is None
        else not theirs or theirs == our_branches
    )
    same_figures = run.leaves in (None, model.leaf_count) and run.size in (None, model.size)
    if not (_is_of_some_rows(run) or (same_figures and same_tree)):
        yield f"gives another tree, with {model.leaf_count} leaves and the size {model.size}"
    for scores in run.scores:
        tests = {scores.mode: setting(run, scores)} if scores.mode else USUAL_TESTS
        results = (adult.tested(options, mode, value) for mode, value in tests.items())
        if not any(
            result and _same_scores(scores, result.correct, result.confusion.ravel().tolist())
            for result in results
        ):
            mode, value = next(iter(tests.items()))
            result = adult.tested(options, mode, value)
            yield f"scores {result.accuracy:.4%} on {mode}" if result else f"cannot repeat its test on {mode}"


def _same_scores(scores: Scores, correct: float, cells: list[float]) -> bool:
    pasted = sorted(cell for line in scores.matrix for cell in line)
    return scores.correct in (None, correct) and pasted in ([], sorted(cells))


def _description(run: Run) -> str:
    leaves = len(run.tree_leaves)
    parts = [
        f"{run.learner or 'J48'} {run.flags}".strip() if run.flags is not None else "",
        f"{run.instances:,} instances" if run.instances is not None else "",
        f"{run.attributes} attributes" if run.attributes is not None else "",
        f"test mode: {run.test_mode}" if run.test_mode else "",
        f"{'a part of a tree' if is_excerpt(run) else 'a tree'} with {leaves} leaves" if leaves else "",
        f"built for {run.trained_on}" if _is_of_some_rows(run) else "",
        f"{run.leaves} leaves and the size {run.size} stated" if run.leaves is not None else "",
        *map(_scored, run.scores),
    ]
    return f"Pasted: {'; '.join(filter(None, parts))}."


def _scored(scores: Scores) -> str:
    accuracy = f"{scores.percent}% right" if scores.percent is not None else "a result"
    return f"{accuracy} on {scores.mode or 'an unnamed test'}" + (
        f", confusion matrix {scores.matrix}" if scores.matrix else ""
    )


def _quotations(prose: str, known: dict[tuple[str, str], float]) -> Iterator[str]:
    """Percentages in the student's own words that are, to their last digit, one of the known figures."""
    for quoted in dict.fromkeys(re.findall(r"(?<![\d.,])(\d\d[.,]\d{1,4}) ?%", prose)):
        places = len(quoted) - 3
        sources = [
            key
            for key, value in known.items()
            if abs(value - float(quoted.replace(",", "."))) <= 0.5001 / 10**places
        ]
        if sources and all(mode == TRAINING for _, mode in sources):
            yield f"The text quotes {quoted}%, which is what {sources[0][0]} scores on its training data. {NO_ESTIMATE}"
        elif sources:
            who, mode = next(source for source in sources if source[1] != TRAINING)
            yield f"The text quotes {quoted}%, which is what {who} scores on {mode or 'an unnamed test'}."


def _is_for_the_reading_table(run: Run) -> bool:
    return all(leaf.label.lower() in ("reads", "skips") for leaf in run.tree_leaves)
