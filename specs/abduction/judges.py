"""Says what is wrong with an answer, and which mistake that looks like."""

from collections.abc import Iterable, Sequence
from typing import Any

from grader import NOT_RUN, Mistake, Trial, Wrong
from grader.prolog import Answers, Compound, Term, alike, write

from . import mistakes, truth
from .truth import AtomSet

Fault = tuple[str, Mistake]


def judge_consistency(trials: Sequence[Trial]) -> None:
    """Why a list is refused shows only over many cases, so they are judged together."""
    refused = []
    for trial in trials:
        fault = _inconsistency(frozenset(trial.case[0]), trial.case[1])
        if fault and trial.answers:
            raise Wrong(f"It should fail, because the list {fault[0]}.", mistake=fault[1], trial=trial)
        if not fault and not trial.answers and trial.answers is not NOT_RUN:
            refused.append(trial)
    if refused:
        touch = all(_touches(frozenset(trial.case[0]), trial.case[1]) for trial in refused)
        raise Wrong(
            "It should succeed.", mistake=mistakes.ANY_ATOM if touch else mistakes.REFUSES, trial=refused[0]
        )


def judge_explanations(trials: Sequence[Trial]) -> None:
    """Why an explanation is missing shows only over many cases, so they are judged together."""
    runs = []
    for trial in trials:
        if trial.answers is not NOT_RUN:
            found, right = _deltas(trial), truth.explanations(*trial.case)
            if extra := sorted(found - right, key=_listed):
                why, mistake = _why_not(extra[0], *trial.case)
                raise Wrong(f"`{_listed(extra[0])}` {why}.", mistake=mistake, trial=trial)
            runs.append((trial, found, right))
    for trial, found, right in runs:
        if missing := right - found:
            raise Wrong(
                f"`{min(map(_listed, missing))}` is missing.", mistake=_why_missing(runs), trial=trial
            )


def judge_verdict(case: Any, answers: Answers) -> None:
    right = truth.verdict(*case)
    if answers and alike(answers[0][0], right, unordered=True):
        return
    classes: Any = right.args[0] if isinstance(right, Compound) and right.name == "ambiguous" else ()
    is_one_of_them = answers and answers[0][0] in [Compound("class", (label,)) for label in classes]
    mistake = mistakes.FIRST_CLASS if is_one_of_them else mistakes.WRONG_VERDICT
    raise Wrong(f"The verdict should be `{write(right)}`.", mistake=mistake)


def judge_change(case: Any, answers: Answers) -> None:
    rules, domains, denials, instance, label = case
    right = truth.smallest_changes(*case)
    if not answers:
        if right:
            raise Wrong(f"It fails, yet `{min(map(_listed, right))}` would do.", mistake=mistakes.NO_REPAIR)
        return
    if (change := _atom_set(answers[0][0])) in right:
        return
    changed = change | {atom for atom in instance if atom.name not in {new.name for new in change}}
    if strange := change - set(truth.abducibles(domains)) | change & set(instance):
        why, mistake = (
            f"`{min(map(write, strange))}` is not a new value from the domains",
            mistakes.WRONG_CHANGE,
        )
    elif fault := _inconsistency(changed, denials):
        why = f"The changed instance {fault[0]}"
        mistake = mistakes.NOT_RECHECKED if fault[1] is mistakes.IGNORES_A_DENIAL else fault[1]
    elif not _entails(changed, rules, label):
        why, mistake = f"The changed instance is not `{label}`", mistakes.WRONG_CHANGE
    else:
        why, mistake = f"`{min(map(_listed, right))}` changes fewer attributes", mistakes.NOT_SMALLEST
    raise Wrong(f"{why}.", mistake=mistake)


def _deltas(trial: Trial) -> set[AtomSet]:
    if not trial.answers:
        raise Wrong("The call fails, and it never should.", mistake=mistakes.FAILS, trial=trial)
    [listed] = trial.answers[0]
    if not isinstance(listed, tuple):
        raise Wrong("`Deltas` is not a list.", mistake=mistakes.MALFORMED, trial=trial)
    deltas = {_atom_set(delta, trial) for delta in listed}
    if len(deltas) < len(listed):
        raise Wrong("An explanation is there twice.", mistake=mistakes.REPEATS, trial=trial)
    return deltas


def _atom_set(term: Any, trial: Trial | None = None) -> AtomSet:
    def is_atom(item: Term) -> bool:
        return isinstance(item, Compound) and len(item.args) == 1 and isinstance(item.args[0], str)

    if not (isinstance(term, tuple) and all(map(is_atom, term))):
        raise Wrong(f"`{write(term)}` is not a list of atoms.", mistake=mistakes.MALFORMED, trial=trial)
    if len(set(term)) < len(term):
        raise Wrong(f"`{write(term)}` has an atom twice.", mistake=mistakes.REPEATS, trial=trial)
    return frozenset(term)


def _why_not(delta: AtomSet, rules: Any, denials: Any, instance: Any, label: str) -> Fault:
    atoms = delta | set(instance)
    if not _entails(atoms, rules, label):
        mistake = mistakes.NO_RULE if delta else mistakes.EMPTY_CONFUSED
        return f"and the instance do not contain the body of a rule for `{label}`", mistake
    if fault := _inconsistency(atoms, denials):
        alone = fault[1] is mistakes.IGNORES_A_DENIAL and not _inconsistency(delta, denials)
        return f"with the instance {fault[0]}", mistakes.DELTA_ALONE if alone else fault[1]
    if known := delta & set(instance):
        return f"has `{min(map(write, known))}`, which the instance has", mistakes.WHOLE_PATHS
    return "has a proper subset that is an explanation", mistakes.NOT_MINIMAL


def _why_missing(runs: list[tuple[Trial, set[AtomSet], set[AtomSet]]]) -> Mistake:
    missing = [(trial.case, delta) for trial, found, right in runs for delta in right - found]
    if not any(delta for _, delta in missing):
        return mistakes.EMPTY_CONFUSED
    if all(len(found) == bool(right) for _, found, right in runs):
        return mistakes.FIRST_ONLY
    if all(
        found == {delta for delta in right if len(delta) == min(map(len, right))} for _, found, right in runs
    ):
        return mistakes.SHORTEST_ONLY
    if all(_touches(delta | set(instance), denials) for (_, denials, instance, _), delta in missing):
        return mistakes.ANY_ATOM
    return mistakes.MISSES


def _inconsistency(atoms: AtomSet, denials: Any) -> Fault | None:
    names = [atom.name for atom in atoms]
    if twice := [name for name in names if names.count(name) > 1]:
        return f"gives `{min(twice)}` two values", mistakes.TWO_VALUES
    if violated := [denial for denial in denials if atoms.issuperset(denial)]:
        return f"has all of the denial `{write(violated[0])}`", mistakes.IGNORES_A_DENIAL
    return None


def _touches(atoms: AtomSet, denials: Any) -> bool:
    return not all(map(atoms.isdisjoint, denials))


def _entails(atoms: AtomSet, rules: Any, label: str) -> bool:
    return any(rule.args[0] == label and atoms.issuperset(rule.args[1]) for rule in rules)


def _listed(atoms: Iterable[Compound]) -> str:
    return write(tuple(sorted(atoms, key=write)))
