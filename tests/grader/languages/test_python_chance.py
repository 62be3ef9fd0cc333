"""The same work gets the same marks each time."""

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
