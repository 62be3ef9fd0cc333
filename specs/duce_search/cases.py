"""Strategies for rules and theories, as the text that the handout's `rules` reads."""

from typing import Any

from hypothesis import strategies as st

from grader import Cases

from .notation import symbols
from .probes import Rule, symbol

FEATURES = ["a", "b", "c", "d", "e", "f", "not(a)", "not(g)", "tan"]
HEADS = ["x", "not(x)", "y", "not(y)", "nut", "not(nut)"]


def written(rules: list[Rule]) -> str:
    return "; ".join(f"{head} <- {' '.join(sorted(body))}" for head, body in dict.fromkeys(rules))


def negation(literal: str) -> str:
    return f"not({literal})" if literal == symbol(literal) else symbol(literal)


def some(items: list[str], least: int, most: int) -> st.SearchStrategy[frozenset[str]]:
    """Each size is as likely as any other."""
    sizes = st.sampled_from(range(least, most + 1))
    return st.builds(lambda shuffled, size: frozenset(shuffled[:size]), st.permutations(items), sizes)


@st.composite
def sharing(draw: st.DrawFn, operator: str) -> tuple[Any, ...]:
    """Rules with a common part. Mostly the operator applies, but a head or a rest may keep it from doing so."""
    features = [*FEATURES, *draw(some(["z", "z1", "not(z1)", "z2"], 0, 2))]
    common, head = draw(some(sorted(features), 1, 3)), draw(st.sampled_from(HEADS))
    others = [other for other in HEADS if other != head]
    second = {"inter_construction": draw(st.sampled_from(others)), "dichotomisation": negation(head)}.get(
        operator, head
    )
    heads = [head, second, *draw(st.lists(st.sampled_from([head, second]), max_size=2))]
    if draw(st.sampled_from([False, False, True])):
        heads[draw(st.integers(0, len(heads) - 1))] = draw(st.sampled_from([head, second, *others]))
    rests = st.lists(
        some(sorted(set(features) - common), 1, 3), min_size=len(heads), max_size=len(heads), unique=True
    )
    bodies = [common | rest for rest in draw(rests)]
    bodies[0] = draw(st.sampled_from([bodies[0]] * 4 + [common]))
    rules = draw(st.permutations(list(zip(heads, bodies, strict=True))))
    if operator == "truncation":
        return written(rules), sorted(common)
    return (
        operator,
        written(rules),
        sorted(common),
        sorted(symbols(rules) | draw(some(["z1", "z2", "z3"], 0, 2))),
    )


@st.composite
def rewritings(draw: st.DrawFn, operator: str) -> tuple[str, str, str]:
    """A rule and its targets, one of which may be spoilt in one way."""
    head, y = draw(st.permutations(["x", "y", "nut"]).map(lambda names: names[:2]))
    head, y = (draw(st.sampled_from([name, name, negation(name)])) for name in (head, y))
    common, absorbs = draw(some(FEATURES, 1, 3)), operator == "absorption"
    rule = (y, common) if absorbs else (head, common | {y})
    rests = some(sorted(set(FEATURES) - common), 0 if absorbs else 1, 3)
    heads = st.sampled_from([head, negation(head), "w"] if absorbs else [head])
    targets = [(draw(heads), common | draw(rests)) for _ in range(draw(st.sampled_from([1, 2, 3])))]
    own, body = targets[0]
    less = body - {draw(st.sampled_from(sorted(common)))}
    spoilt = [(own, body | {y, "k"}), (own, less | {"k"}), (own, common - (body - less) or frozenset("k"))]
    spoilt += [(y, body | {"k"}), (negation(y), body)] if absorbs else [(negation(head), body), ("w", body)]
    spoilt += [] if absorbs else [(own, common), (own, less | {y, "k"})]
    targets[0] = draw(st.sampled_from([targets[0]] * len(spoilt) + spoilt))
    return operator, written([rule]), written(draw(st.permutations(targets)))


@st.composite
def theories(draw: st.DrawFn) -> list[Rule]:
    """Bodies are made of a few blocks, so that they share much. A head may be in the bodies of later heads."""
    order = draw(st.permutations(["x", "y", "z1"]))
    blocks = draw(st.lists(some(FEATURES, 1, 3), min_size=2, max_size=3))
    rules = []
    for _ in range(draw(st.sampled_from(range(2, 7)))):
        level = draw(st.sampled_from([0, 1, 1, 2, 2, 2]))
        body = frozenset[str]().union(*draw(st.lists(st.sampled_from(blocks), min_size=1, max_size=2)))
        body |= draw(some([*FEATURES, *order[:level] * 2, *map(negation, order[:level])], 0, 2))
        rules.append((draw(st.sampled_from([order[level], order[level], negation(order[level])])), body))
    return rules


@st.composite
def theories_and_examples(draw: st.DrawFn) -> tuple[str, str]:
    """Each example's head is reached by a chain of rules. Then one rule may be dropped, or widened."""
    shared, theory, examples = draw(some(FEATURES, 1, 2)), list[Rule](), []
    for number, own in enumerate(
        draw(st.lists(st.sampled_from("pqrs"), min_size=1, max_size=3, unique=True))
    ):
        head = draw(st.sampled_from(HEADS[:3]))
        links = [f"z{number}{step}" for step in range(draw(st.sampled_from(range(4))))]
        links = [draw(st.sampled_from([link, negation(link)])) for link in links]
        bodies = [
            frozenset([own]) | shared,
            *(frozenset([link]) | draw(some(sorted(shared), 0, 1)) for link in links),
        ]
        theory += zip([*links, head], bodies, strict=True)
        examples.append((head, bodies[0] | draw(some(FEATURES, 0, 1))))
    (head, body), *others = draw(st.permutations(theory))
    first = draw(st.sampled_from([body, body, shared, shared, body | {"k"}, body | {"not(k)"}]))
    return written(draw(st.permutations([(head, first), *others]))), written(examples)


def bodies(letters: str, least: int, most: int, count: range) -> st.SearchStrategy[tuple[list[str]]]:
    body = some(list(letters), least, most).map(lambda found: "".join(sorted(found)))
    return st.sampled_from(count).flatmap(lambda n: st.tuples(st.lists(body, min_size=n, max_size=n)))


DRAWN = {
    "Q1": Cases("theories", st.tuples(theories().map(written)), 30),
    "Q2": Cases("theories and examples", theories_and_examples(), 80),
    "Q3": Cases("bodies", bodies("abcdef", 1, 5, range(7)) | bodies("abcdefg", 5, 6, range(4, 8)), 60),
    "Q4.1": Cases("for inter-construction", sharing("inter_construction"), 60),
    "Q4.2": Cases("for intra-construction", sharing("intra_construction"), 60),
    "Q4.3": Cases("for dichotomisation", sharing("dichotomisation"), 80),
    "Q4.4": Cases("for truncation", sharing("truncation"), 50),
    "Q4.5": Cases("for absorption", rewritings("absorption"), 100),
    "Q4.6": Cases("for identification", rewritings("identification"), 100),
}
ACCEPTED = Cases("searches that are never refused", st.tuples(theories().map(written), st.just("y")), 40)
REFUSED = Cases(
    "searches that are refused",
    st.tuples(theories().map(written), st.sampled_from(["n", "ny", "nny", "nnny", "ynn", "nnnnny"])),
    60,
)
