"""The inputs of the hidden checks. Where there are few, all are listed."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from hypothesis import strategies as st

from grader import Cases
from grader.prolog import Compound, Term
from reference.qualitative.qde import Value
from reference.qualitative.qde.values import DIRECTIONS

from .forms import VARIABLES, WITH_A_LIST, Signs, state, term
from .meaning import between, solutions

NAMES = ["x", "y", "z", "level", "flow"]
SIGNS = st.sampled_from([1, -1, 0])


def _state(names: Sequence[str], values: Sequence[Value]) -> tuple[Term, ...]:
    return state(**{name: (m, DIRECTIONS[way]) for name, (m, way) in zip(names, values, strict=True)})


def every_state(constraint: Compound, reach: int = 1) -> list[tuple[Term, Term]]:
    names = NAMES[: VARIABLES[constraint.name]]
    return [
        (constraint, _state(names, values)) for values in product(between(-reach, reach), repeat=len(names))
    ]


@st.composite
def constraints(draw: st.DrawFn, names: Sequence[str], kinds: Sequence[str] = tuple(VARIABLES)) -> Compound:
    """Its corresponding values are ones that a real function could have."""
    kind = draw(st.sampled_from(kinds))
    chosen = draw(st.permutations(names))[: VARIABLES[kind]]
    if kind not in WITH_A_LIST:
        return term(kind, *chosen)
    shift = 0 if kind == "minus" else draw(st.sampled_from([0, 2, -2]))
    marks = draw(st.lists(st.sampled_from([2, 0, -2]), max_size=3, unique=True))
    if kind == "add":
        return term(kind, *chosen, tuple((a, shift, a + shift) for a in marks))
    return term(kind, *chosen, tuple((a, (a if kind == "m_plus" else -a) + shift) for a in marks))


@st.composite
def near_misses(draw: st.DrawFn, model: Sequence[Compound], choices: dict[str, list[Value]]) -> list[Value]:
    """Values that satisfy the model if any do, and half of the time with one of them changed."""
    random, fitting = draw(st.randoms(use_true_random=True)), solutions(model, choices)
    values = list(random.choice(fitting)) if fitting else [random.choice(own) for own in choices.values()]
    if random.random() < 0.5:
        magnitude, way = values[place := random.randrange(min(3, len(values)))]
        values[place] = random.choice(
            [Value(random.randint(-3, 3), way), Value(magnitude, random.randint(-1, 1))]
        )
    return values


@st.composite
def tests(draw: st.DrawFn, *kinds: str) -> tuple[Term, Term]:
    names = draw(st.permutations(NAMES))[:3]
    constraint = draw(constraints(names, kinds))
    return constraint, _state(names, draw(near_misses([constraint], dict.fromkeys(names, between(-3, 3)))))


@st.composite
def models(draw: st.DrawFn) -> tuple[Term, Term, Term]:
    ends = st.sampled_from([(-1, 1), (0, 1), (-1, 0), (-1, 3), (0, 2), (1, 1), (-2, 1)])
    ranges = {name: draw(ends) for name in ["h", "k"][: draw(st.sampled_from([1, 2, 1, 0]))]}
    names = NAMES[: 2 if ranges else 3]
    model = draw(st.lists(constraints([*names, *ranges]), max_size=4))
    choices = dict.fromkeys(names, between(-2, 2)) | {name: between(*pair) for name, pair in ranges.items()}
    # A state that fits all of the model but one constraint is the hardest to refuse.
    values = draw(near_misses(model[draw(st.integers(0, 1)) :], choices))
    hidden = tuple(term("range", name, *pair) for name, pair in ranges.items())
    return tuple(model), hidden, _state(names, values[: len(names)])


@st.composite
def behaviours(draw: st.DrawFn) -> tuple[Term, Term]:
    names = NAMES[:3]
    candidates = draw(st.lists(constraints(names), max_size=6, unique=True))
    true = draw(st.permutations(candidates))[:2]
    states = draw(st.lists(near_misses(true, dict.fromkeys(names, between(-1, 2))), min_size=1, max_size=4))
    return tuple(candidates), tuple(_state(names, values) for values in states)


@st.composite
def tables(draw: st.DrawFn) -> tuple[list[tuple[float, ...]], tuple[float, ...]]:
    """Halves are exact, so a difference can lie just on its threshold."""
    columns, halves = draw(st.integers(2, 4)), st.integers(-6, 6).map(lambda count: count / 2)
    rows = draw(st.lists(st.tuples(*[halves] * columns), min_size=1, max_size=6))
    return rows, draw(st.tuples(*[st.sampled_from([0, 0.5, 1, 2])] * columns))


@st.composite
def leaves(draw: st.DrawFn) -> tuple[Signs, list[Signs]]:
    """A QCF, and vectors of which most obey it."""
    qcf, random = draw(st.sampled_from(QCFS + QCFS[:10] * 2)), draw(st.randoms(use_true_random=True))
    vectors = []
    for _ in range(draw(st.sampled_from([0, 1, 2, 3, 5, 8, 13, 20, 30, 40]))):
        changes = random.choices([1, -1, 0], [3, 3, 1], k=len(qcf))
        trend = sum(sign * change * random.uniform(1, 3) for sign, change in zip(qcf, changes, strict=True))
        vectors.append(
            (*changes, random.randint(-1, 1) if random.random() < 0.2 else (trend > 0) - (trend < 0))
        )
    return qcf, vectors


@st.composite
def functions(draw: st.DrawFn) -> tuple[list[tuple[int, ...]], tuple[int, ...], int]:
    """Rows from a function that turns once or twice along one attribute, with some noise."""
    random, attributes = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([1, 2, 1, 2, 1, 2, 3]))
    slopes = [random.randint(-2, 2) for _ in range(attributes)]
    bent, turns, noise = (
        random.randrange(attributes),
        random.sample(range(-4, 5), 2),
        random.choice([0, 0, 1, 4]),
    )
    bends = random.choice([(3, 0), (-3, 0), (4, -4), (-4, 4), (0, 0)])
    rows = []
    for _ in range(random.randint(4, [16, 12, 7][attributes - 1])):
        x = [random.randint(-7, 7) for _ in range(attributes)]
        y = sum(a * b for a, b in zip(slopes, x, strict=True)) + random.randint(-noise, noise)
        rows.append(
            (*x, y + sum(bend * abs(x[bent] - turn) for bend, turn in zip(bends, turns, strict=True)))
        )
    return rows, tuple(random.choice([0, 0, 0, 1]) for _ in range(attributes + 1)), random.randint(1, 4)


QCFS = [qcf for count in (1, 2, 3) for qcf in product((1, -1, 0), repeat=count) if any(qcf)]
_PLAIN = [term(kind, "x", "y", pairs) for kind in ("m_plus", "m_minus", "minus") for pairs in ((), ((0, 0),))]

RATES = [
    Cases("const and deriv", every_state(term("const", "x")) + every_state(term("deriv", "x", "y"), reach=2)),
    Cases("const and deriv among other variables", tests("deriv", "const"), 30),
]
MONOTONIC = [
    Cases("monotonic signs", [case for constraint in _PLAIN[:5] for case in every_state(constraint)]),
    Cases("monotonic with landmarks", tests("m_plus", "m_minus", "minus"), 150),
]
SUMS = [
    Cases("sums of signs", every_state(term("add", "x", "y", "z", ()))),
    Cases("sums with landmarks", tests("add"), 150),
]
PRODUCTS = [
    Cases("products of signs", every_state(term("mult", "x", "y", "z"))),
    Cases("products", tests("mult"), 30),
]
MODELS = Cases("models", models(), 150)
BEHAVIOURS = Cases("candidates and states", behaviours(), 60)

_VERDICTS: list[Any] = [
    (qcf, vector) for qcf in QCFS[:10] for vector in product((1, -1, 0), repeat=len(qcf) + 1)
]
TABLES = Cases("tables", tables(), 60)
VERDICTS = [
    Cases("one or two attributes", _VERDICTS),
    Cases("three attributes", st.tuples(st.sampled_from(QCFS[10:]), st.tuples(*[SIGNS] * 4)), 100),
]
LEAVES = Cases("leaves", leaves(), 80)
CHOICES = Cases("vectors", leaves().map(lambda leaf: (leaf[1], len(leaf[0]))), 60)
FUNCTIONS = Cases("functions", functions(), 60)
# In these, whether a split is kept turns on the exact cost of a test or of a subtree, or on the error bound.
CLOSE_CALLS = Cases(
    "close calls",
    [
        ([(7, 2, 5), (0, 5, 1), (3, 1, 6), (2, 0, 5)], (0, 0, 0), 1),
        ([(3, 5, 0), (3, 4, 3), (1, 7, 4), (3, 5, 4)], (0, 0, 0), 1),
        ([(0, 1, 3), (2, 4, 0), (1, 0, 3), (1, 2, 2), (2, 0, 3), (1, 1, 1), (0, 3, 1)], (0, 0, 0), 1),
        ([(2, 2), (0, 0), (2, 3), (3, 2), (3, 4), (3, 3), (3, 4), (0, 0)], (0, 0), 1),
    ],
)
