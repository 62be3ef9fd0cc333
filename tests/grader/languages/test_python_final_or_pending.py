"""A lost mark is final only if the code would be wrong on the student's own machine too."""

import sys

import numpy
import pandas
import pytest

IMPORTS = (
    "import math, random, numpy as np, pandas as pd\ndf = pd.DataFrame({'n': [1, None], 't': ['a', 'b']})"
)
NEEDS_PANDAS_3 = pytest.mark.skipif(pandas.__version__ < "3", reason="pandas 2 still has this")
NEEDS_3_11 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python has the syntax")


@pytest.fixture
def mark(marker_for, python_assignment, notebook):
    def run(*cells, **modules):
        files = {f"{name}.py": text for name, text in modules.items()}
        return marker_for(python_assignment)({"work.ipynb": notebook(*cells), **files}).checks

    return run


def markdown(text, kind="markdown"):
    return {"cell_type": kind, "source": text}


OURS = [
    pytest.param("pd.value_counts([1])", f"pandas {pandas.__version__}", marks=NEEDS_PANDAS_3),
    pytest.param("df.fillna(method='ffill')", "another version than pandas", marks=NEEDS_PANDAS_3),
    pytest.param("df.iloc[0][0]", "another version than pandas", marks=NEEDS_PANDAS_3),
    pytest.param("df.t.dtype == 'object'", "dtype `object`", marks=NEEDS_PANDAS_3),
    ("df.append(df)", "another version than pandas"),
    ("df.mean()", "another version than pandas"),
    ("df.drop('n', 1)", "another version than pandas"),
    ("np.float(1)", f"numpy {numpy.__version__}"),
    ("np.product([1])", "another version than numpy"),
    ("sklearn.preprocessing.OneHotEncoder(sparse=False)", "scikit-learn"),
    ("sklearn.metrics.mean_squared_error([1], [1], squared=False)", "scikit-learn"),
    ("sklearn.ensemble.RandomForestClassifier(max_features='auto').fit([[0]], [0])", "scikit-learn"),
    ("random.sample({1, 2}, 1)", "another version than Python 3."),
    ("__import__('os').environ['DATA']", "environment variable"),
    ("__import__('pathlib').Path('mine.csv').exists()", "looks for `mine.csv`"),
    ("__import__('glob').glob('data/*')", "looks for `data/*`"),
    ("np.ones((20_000, 20_000))", "more memory than marking allows"),
    ("__import__('subprocess').run(['true'])", "not here"),
]
THEIRS = [
    "pd.read_cvs('table.csv')",
    "np.length([1])",
    "np.zeros(2).append(1)",
    "df.missing",
    "df['missing']",
    "df.n[7]",
    "df.sort_values('n', reverse=True)",
    "sklearn.cluster.KMeans(clusters=2)",
    "sklearn.cluster.KMeans(-1).fit([[0]])",
    "own(sparse=False)",
    "(1, 2).append(3)",
    "math.ln(2)",
    "__import__('os').path.exists('figures')",
    "__import__('pathlib').Path('data/table.csv').exists()",
    "np.ones((10**6, 10**6))",
    "exec('from sklearn.cluster import Kmeans')",
    "__import__('reference.rules')",
]


def both_ways(mark, expression):
    """The expression is met in a call, and in a statement."""
    start = f"{IMPORTS}\nimport sklearn\ndef own(): pass"
    return mark(start, f"def double(x):\n    return [{expression}]", f"answer = [{expression}]")


@pytest.mark.parametrize(("expression", "words"), OURS)
def test_what_may_work_at_home_is_pending_with_its_cause(mark, expression, words):
    for check in both_ways(mark, expression):
        assert (check.outcome, words in check.reason) == ("pending", True), check


@pytest.mark.parametrize("expression", THEIRS)
def test_a_plain_mistake_is_final(mark, expression):
    assert [check.outcome for check in both_ways(mark, expression)] == ["failed", "failed"]


SWALLOWED = "try:\n    import nowhere\n    import operator\nexcept ImportError:\n    print('Install it')\n"
USES_IT = "def double(x): return operator.mul(x, 2)"
RIGHT = "def double(x):\n    return 2 * x\n"
WRONG = "def double(x): return x\n"
FITS = "from sklearn.ensemble import GradientBoostingRegressor as Model\nmodel = Model(n_estimators=10**6)\n"


@pytest.mark.parametrize(
    ("cells", "modules", "outcome", "words"),
    [
        ([SWALLOWED, USES_IT], {}, "pending", "No module named 'nowhere'"),
        (
            [
                "from contextlib import suppress\nwith suppress(ImportError): import nowhere, operator",
                USES_IT,
            ],
            {},
            "pending",
            "nowhere",
        ),
        (
            ["def load():\n    global k\n    k = int(open('k').read())\nload()", "double = lambda x: k * x"],
            {},
            "pending",
            "'k'",
        ),
        (
            ["def fill(to): to.append(open('k'))\nk = []\nfill(k)", "double = lambda x: len(k)"],
            {},
            "pending",
            "'k'",
        ),
        (
            ["def draw(it): __import__('nowhere').plot(it)\nk = []\ndraw(k)", "double = lambda x: len(k)"],
            {},
            "failed",
            "",
        ),
        ([SWALLOWED, WRONG], {}, "failed", ""),
        (["from own import double"], {"own": SWALLOWED + USES_IT}, "pending", "nowhere"),
        (["try: import math, nowhere\nexcept: pass", "double = math.sqrt"], {}, "failed", ""),
        (
            ["try: from nowhere import neg\nexcept: from operator import neg", "double = neg"],
            {},
            "failed",
            "",
        ),
        (
            ["def double(x):\n    try: return x * int(open('two').read())\n    except: pass"],
            {},
            "pending",
            "two",
        ),
        (["from own import double"], {}, "pending", "No module named 'own'"),
        (["from own import double"], {"own": "def dobule(x): return 2 * x"}, "failed", ""),
        (["from own import *"], {"own": "def double(x) return 2 * x"}, "failed", ""),
        (["from own import *"], {"own": f"1 / 0\n{RIGHT}"}, "failed", ""),
        (["from own import *"], {"own": f"import nowhere\n{RIGHT}"}, "pending", "nowhere"),
        (["from reference.rules import *"], {}, "failed", ""),
        (["from reference import duce", "def double(x): return duce.f(x)"], {}, "failed", ""),
        (
            ["x = 1", markdown(f"My answer:\n```python\n{RIGHT}```")],
            {},
            "pending",
            "in cell 2, which is not a code",
        ),
        (["def double(x): ...", markdown(RIGHT, "raw")], {}, "pending", "in cell 2"),
        ([markdown("def two():\n    return 2"), "def double(x): return two() * x"], {}, "pending", "`two`"),
        ([markdown("Write\n\n    def double(x):\n        ...")], {}, "failed", ""),
        ([markdown(RIGHT), WRONG], {}, "failed", ""),
        ([RIGHT, f"assert False\n{WRONG}"], {}, "pending", "Jupyter would not have run"),
        ([f"assert False\n{WRONG}"], {}, "failed", ""),
        (["k = int(input())", "def double(x): return k * x"], {}, "pending", "input()"),
        (["rows = !cat rows", "def double(x): return len(rows) * x"], {}, "pending", "shell command"),
        (['def double(x):\n    d = {"k": 2}\n    return x * int(f"{d["k"]}")'], {}, "passed", ""),
        (['def double(x):\n    return f"{x"'], {}, "failed", ""),
        pytest.param(
            ["def double[T](x: T):\n    return 2 * x"], {}, "pending", "later version", marks=NEEDS_3_11
        ),
        pytest.param(
            [
                f"{IMPORTS}\nimport warnings; warnings.simplefilter('ignore')",
                "df['n'].fillna(1, inplace=True)",
                "def double(x): return x * df.n.sum()",
            ],
            {},
            "pending",
            "chained assignment",
            marks=NEEDS_PANDAS_3,
        ),
        ([f"{FITS}def double(x): model.fit([[0], [1]], [0, 1])"], {}, "pending", "a library's own fitting"),
        (["import numpy as np", "def double(x):\n    while True: np.ones(99).sum()"], {}, "failed", ""),
        (
            [
                "from sklearn.pipeline import Pipeline",
                "class Own:\n    def fit(self, *_):\n        while True: pass",
                "def double(x): Pipeline([('own', Own())]).fit([[0]], [0])",
            ],
            {},
            "failed",
            "",
        ),
    ],
)
def test_whose_fault_it_is(mark, cells, modules, outcome, words):
    check, _ = mark(*cells, **modules)
    assert (check.outcome, words in check.reason) == (outcome, True), check


@pytest.mark.slow
@pytest.mark.parametrize(
    "fitting",
    [
        f"{FITS}model.fit([[0], [1]], [0, 1])",
        f"{FITS}def train(): return model.fit([[0], [1]], [0, 1])\ntrain()",
        # This one stays within a single call of compiled code.
        "import numpy as np\nfrom sklearn.svm import SVC\nmodel = SVC()\n"
        "model.fit(np.random.rand(60_000, 30), np.arange(60_000) % 2)",
    ],
)
def test_a_statement_that_is_stopped_while_a_library_fits(mark, fitting):
    function, variable = mark(WRONG, fitting, "answer = model.predict([[0]])")
    assert (function.outcome, variable.outcome) == ("failed", "pending")
    assert "inside a library's own fitting" in variable.reason


def test_a_variable_under_the_main_guard(marker_for, python_assignment):
    result = marker_for(python_assignment)({"work.py": "if __name__ == '__main__':\n    answer = 42\n"})
    assert [check.outcome for check in result.checks] == ["failed", "pending"]


def test_a_variable_is_read_before_a_call_changes_it(mark):
    counts = "answer = 42\ndef double(x):\n    global answer\n    answer += 1\n    return 2 * x"
    assert [check.outcome for check in mark(counts)] == ["passed", "passed"]


def test_the_tasks_of_other_processes_stay_within_the_limits(mark):
    start = "from multiprocessing import Pool, Process, Event\ndef spin(_):\n    while True: pass\n"
    stopped, _ = mark(start, "def double(x): Pool(4).map(spin, range(4))")
    assert "processor time" in stopped.failures[0].why
    stuck, _ = mark(start, "def double(x):\n    Process(target=int).start()\n    Event().wait()")
    assert "one at a time" in stuck.reason


def test_an_import_of_staff_code_that_is_not_lent_says_so(marker_for, python_assignment):
    source = "from reference.textbook import learn_tree\ndef double(x):\n    return learn_tree(x)\n"
    result = marker_for(python_assignment)({"work.py": source})
    assert result.checks[0].outcome == "failed"
    assert "does not lend it" in result.files[0].messages[0].text
