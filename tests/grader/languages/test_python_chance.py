"""The same work gets the same marks each time, and a query in a report can be tried again."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

DRAWS = [
    *["random.random()", "random.Random().random()", "random.Random().random()"],
    *["(random.seed(), random.random())[1]", "random.SystemRandom().random()"],
    *["np.random.rand()", "np.random.default_rng().random()", "np.random.default_rng().random()"],
    *["np.random.RandomState().rand()", "(np.random.seed(), np.random.rand())[1]"],
    *["uuid.uuid4()", "secrets.token_hex()", "hash('a')", "object()"],
]


def printed(mark, notebook, *cells):
    file = mark({"work.ipynb": notebook(*cells)}).files[0]
    assert not file.messages
    return "".join(output.data for output in file.cells[-1].outputs).splitlines()


def test_each_generator_takes_the_next_of_a_fixed_sequence(marker_for, python_assignment, notebook):
    cells = "import random, secrets, uuid, numpy as np", "\n".join(f"print({draw})" for draw in DRAWS)
    first, second = (printed(marker_for(python_assignment), notebook, *cells) for _ in range(2))
    assert first == second
    assert len(set(first)) == len(DRAWS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "draws"),
    [
        ("torch", "torch.nn.Linear(1, 1).weight.item(), torch.seed(), torch.rand(1).item()"),
        ("numba", "numba.njit(lambda: (np.random.rand(), random.random()))()"),
    ],
)
def test_a_library_that_the_student_imports(marker_for, notebook, make_assignment, library, draws):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")
    folder = make_assignment("", toml=lambda text: text.replace("double.pl", "work.ipynb"))
    (folder / "solution" / "work.ipynb").write_text(notebook("answer = 1"))
    (folder / "hidden.py").write_text(
        "from grader import check\nfrom grader.python import variable\n"
        '@check("Q1", marks=2, cases=[()], probe=variable("answer"))\ndef is_set(answer):\n    """It is set."""\n'
    )
    cells = f"import random, numpy as np, {library}", f"print({draws})"
    first, second = (printed(marker_for(folder), notebook, *cells) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("source", "query"),
    [
        ("def double(x): return x", "double(1)"),
        ("memo = {}\ndef double(x): return memo.setdefault(x, x)", "double(1)"),
        ("def double(x, seen=[]):\n    seen.append(x)\n    return 2 * sum(seen)", "double(1)\ndouble(20)"),
        ("n = 1\ndef double(x):\n    global n\n    n += 1\n    return n * x", "double(1)\ndouble(20)"),
        (
            "import itertools\nn = (n for n in itertools.count(2))\ndouble = lambda x: next(n) * x",
            "double(1)\ndouble(20)",
        ),
        (
            "class Sum:\n    n = 0\n    def add(self, x):\n        Sum.n += x\n        return Sum.n\n"
            "def double(x): return 2 * Sum().add(x)",
            "double(1)\ndouble(20)",
        ),
        ("import random\ndef double(x): return random.random()", "import random; random.seed(0)\ndouble(1)"),
    ],
)
def test_a_query_gives_the_shown_answer_in_a_fresh_interpreter(marker_for, python_assignment, source, query):
    [failure] = marker_for(python_assignment)({"work.py": source}).checks[0].failures
    *earlier, last = failure.query.split("\n")
    program = "\n".join([source, *earlier, f"print({last})"])
    fresh = subprocess.run([sys.executable, "-S", "-c", program], capture_output=True, text=True, check=True)
    assert (failure.query, failure.answer) == (query, fresh.stdout.strip())


@pytest.mark.parametrize(
    ("step", "query"),
    [("len(seen) > 3", "add(1)\nadd(2)\nadd(3)\nadd(4)"), ("sum(seen[:-1])", "add(1)\nadd(2)")],
)
def test_a_query_has_as_many_earlier_calls_as_it_needs(marker_for, make_assignment, step, query):
    folder = make_assignment("", toml=lambda text: text.replace("double.pl", "work.py"))
    (folder / "solution" / "work.py").write_text("def add(x): return x")
    (folder / "hidden.py").write_text(
        "from grader import check\nfrom grader.python import function\n"
        '@check("Q1", marks=2, cases=[(n,) for n in range(1, 6)], probe=function("add"))\n'
        'def adds(answer, expected):\n    """It adds nothing."""\n    assert answer == expected\n'
    )
    source = f"def add(x, seen=[]):\n    seen.append(x)\n    return x + ({step})"
    assert marker_for(folder)({"work.py": source}).checks[0].failures[0].query == query
