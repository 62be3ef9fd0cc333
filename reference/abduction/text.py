"""Answers in words, and as plain data for JSON."""

from collections.abc import Iterator, Sequence

from reference.abduction.atoms import Atoms
from reference.abduction.changing import Change
from reference.abduction.clustering import Cluster
from reference.abduction.consistency import violated
from reference.abduction.explaining import Explanation, Verdict
from reference.abduction.framework import Framework, Rule
from reference.abduction.scoring import Evidence, Score


def plain(framework: Framework, atoms: Atoms) -> dict[str, str | list[str]]:
    """A label or a range for each attribute, or a list of them if there is a choice."""
    listed = {name: framework.listed(name, values) for name, values in atoms.items()}
    return {name: values[0] if len(values) == 1 else values for name, values in listed.items()}


def conclusion(framework: Framework, verdict: Verdict, weights: dict[str, float]) -> str:
    match verdict.status:
        case "classified":
            return f"The class is {verdict.candidates[0]}."
        case "ambiguous":
            shares = ", ".join(f"{label} {weight:.0%}" for label, weight in weights.items())
            return f"The class is ambiguous. By weight: {shares}."
        case "no_class":
            return "No class has an explanation."
    denial = violated(verdict.instance, framework.denials)
    why = (
        f"it is denied that {framework.words(denial)}"
        if denial
        else "no way to complete it meets the constraints"
    )
    return f"The instance is inconsistent: {why}."


def explained(
    framework: Framework, verdict: Verdict, evidence: Evidence, labels: Sequence[str]
) -> Iterator[str]:
    """Why each of some classes can be so, and which rules the constraints rule out."""
    scores = evidence.scores(verdict)
    for label in labels:
        answer = verdict.answers[label]
        yield (
            f"{label}:"
            if answer.explanations or answer.ruled_out
            else f"{label}: no rule agrees with what is given."
        )
        for explanation, score in zip(answer.explanations, scores[label], strict=True):
            yield f"  {_reasons(framework, explanation)}\n      {_measures(score)}"
        for explanation, denial in answer.ruled_out:
            why = (
                f"it is denied that {framework.words(denial)}"
                if denial
                else "it has no consistent completion"
            )
            yield f"  {_reasons(framework, explanation)}\n      ruled out: {why}"


def changed(framework: Framework, found: Sequence[Change], label: str) -> Iterator[str]:
    if not found:
        yield f"No change makes it {label}."
    elif not found[0].new:
        yield f"It is {label} already, by r{found[0].rule.number}."
    else:
        yield f"It becomes {label} with any one of these:"
        yield from (f"  {framework.words(change.new)}  (r{change.rule.number})" for change in found)


def clustered(framework: Framework, found: Sequence[Cluster]) -> Iterator[str]:
    for number, cluster in enumerate(found, 1):
        yield f"Cluster {number}:"
        yield from (f"  {rule_text(framework, rule)}" for rule in cluster.rules)
        for first, second, only_first, only_second in cluster.contrasts:
            yield (
                f"    r{first.number} is {first.label} with {framework.words(only_first)}; "
                f"r{second.number} is {second.label} with {framework.words(only_second)}"
            )


def rule_text(framework: Framework, rule: Rule) -> str:
    return f"r{rule.number}  {rule.label} <- {framework.words(rule.body) or 'true'}"


def _reasons(framework: Framework, explanation: Explanation) -> str:
    found = {name: explanation.rule.body[name] for name in explanation.found}
    given = f"given {framework.words(found)}; " if found else ""
    return f"r{explanation.rule.number}  {given}assuming {framework.words(explanation.assumed) or 'nothing'}"


def _measures(score: Score) -> str:
    confidence = "undefined" if score.confidence is None else f"{score.confidence:.3g}"
    return f"rows {score.rows:g}, support {score.support:.3g}, confidence {confidence}, weight {score.weight:.3g}"
