"""An accident in a notebook costs only the answers that depend on it."""

import pytest

DOUBLE = "def double(x):\n    return 2 * x\n"
ANSWER = "answer = 42"
P = "pending"


@pytest.fixture
def mark(marker_for, python_assignment, notebook):
    return lambda *cells: marker_for(python_assignment)({"work.ipynb": notebook(*cells)})


def fates(result):
    return [P if check.outcome == P else check.earned for check in result.checks]


@pytest.mark.parametrize(
    "accident",
    [
        "while True:\n    try:\n        1 / 0\n    except:\n        pass",
        "import threading; threading.Event().wait()",
        "import signal\nsignal.signal(signal.SIGPROF, signal.SIG_IGN)\nwhile True: pass",
        "import os; os._exit(0)",
        "import ctypes; ctypes.string_at(0)",
        "exit()",
        "quit(3)",
        "raise KeyboardInterrupt",
        "hog = []\nwhile True: hog.append(bytearray(1 << 26))",
        "def deep(): return deep()\ndeep()",
        "input('name? ')",
        "breakpoint()",
        "import time; time.sleep(3600)",
        "for _ in range(20): print('x' * 5_000_000)",
        "import sys; sys.stdout.close(); print(1); sys.stdout = None",
        "import os; os.chdir('/')",
        "len = list = print = open = isinstance = None",
        "import json, math; json.dumps = math.isclose = None",
        "def broken(:\n    pass",
        "if True:\nprint(1)",
        "text = 'never closed",
        "values = [1, 2",
        "return 1",
        "%matplotlib notebook\n%nonsense\n!pip install x\nfiles = !ls",
        "import matplotlib.pyplot as plt\nplt.figure(figsize=(900, 900)); plt.plot([1]); plt.title('$\\\\nonsense$')",
        "class Odd(Exception):\n    def __str__(self): raise ValueError\nraise Odd",
    ],
)
def test_between_two_answers_in_one_cell(mark, accident):
    assert fates(mark(f"{DOUBLE}\n{accident}\n{ANSWER}")) == [1, 1]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n        try: pass\n        except: pass", "processor time"),
        ("import os; os._exit(0)", "ended or crashed"),
        ("exit()", "SystemExit"),
        ("return bytearray(1 << 31)", "memory"),
        ("return input()", "no one to answer"),
        ("return x / 0", "ZeroDivisionError: division by zero (in cell 1, line 2)"),
        ("loop = []; loop.append(loop); return loop", "contains itself"),
        ("return (x for x in [2])", "<a generator>"),
        ("return x +", "because of the error in cell 1, line 2"),
    ],
)
def test_in_a_function(mark, body, words):
    result = mark(f"def double(x):\n    {body}", ANSWER)
    [failure] = result.checks[0].failures
    assert fates(result) == [0, 1]
    assert words in failure.why + failure.answer


@pytest.mark.parametrize(
    ("cells", "marks"),
    [
        (["import nowhere", DOUBLE, ANSWER], [1, 1]),
        (["from my_answers import *", "answer = 41"], [P, 0]),
        (["%run my_answers.py", ANSWER], [P, 1]),
        (["import nowhere", DOUBLE, "answer = 41"], [1, 0]),
        (["import nowhere", DOUBLE, "half = nowhere.half()", "answer = 2 * half"], [1, P]),
        (["from nowhere import *", "def double(x): return twice(x)", "answer = 41"], [P, 0]),
        (
            ["import nowhere", "def inner(x): return nowhere.f(x)", "double = lambda x: inner(x)", ANSWER],
            [P, 1],
        ),
        (["import nowhere", "def double(nowhere): return 3 * nowhere", ANSWER], [0, 1]),
        (["def double(x):\n    import nowhere", ANSWER], [P, 1]),
        ([DOUBLE, "parts = []", "parts.append(open('mine.txt').read())", "answer = len(parts)"], [1, P]),
        ([DOUBLE, "answer = 2 * half", "half = 21"], [1, P]),
        (["answer = double(21)", DOUBLE], [1, P]),
        (["def get(): return half", "answer = 2 * get()", "half = 21", DOUBLE], [1, P]),
        (["print(double(1))", DOUBLE, "answer = 41"], [1, 0]),
        ([DOUBLE, "answer = later", "later = 1", "answer = 41"], [1, 0]),
        ([DOUBLE, "answer = 2 * never_set"], [1, 0]),
        ([DOUBLE, "answer = open('labels.csv').read()"], [1, P]),
        ([DOUBLE, "import reference.duce", "answer = reference.duce"], [1, 0]),
        ([DOUBLE, "from reference.trees import Tree", "answer = 41 + Tree('a').size"], [1, 1]),
    ],
)
def test_what_may_work_on_the_students_machine_waits_for_a_person(mark, cells, marks):
    assert fates(mark(*cells)) == marks


def test_the_students_own_check_says_the_same(python_assignment, notebook, tmp_path, run_grader):
    (tmp_path / "work.ipynb").write_text(notebook("answer = double(21)", DOUBLE))
    done = run_grader("check", python_assignment, tmp_path / "work.ipynb")
    assert done.returncode == 1
    assert "It depends on cell 1, line 1, which uses `double` before cell 2, line 1 sets it" in done.stdout


def test_a_fourth_statement_that_kills_the_process_leaves_it_to_a_person(mark):
    dies = "import os; os._exit(0)"
    assert fates(mark(DOUBLE, *[dies] * 3, ANSWER)) == [1, 1]
    assert fates(mark(DOUBLE, *[dies] * 4, ANSWER)) == [P, P]


@pytest.mark.parametrize(
    "reading",
    [
        r"pd.read_csv(r'C:\Users\ada\Table.csv')",
        "pd.read_csv('/content/drive/MyDrive/table.csv')",
        "pd.read_csv(Path.home() / 'Downloads' / 'table.csv')",
        "pd.read_csv('https://example.org/data/table.csv?raw=true')",
        "pd.read_csv(urllib.request.urlretrieve('https://example.org/table.csv', 'table.csv')[0])",
        "pd.read_csv(io.StringIO(Path('../data/table.csv').read_text()))",
        "np.loadtxt('data/table.csv', skiprows=1)",
    ],
)
def test_served_data_is_found_wherever_the_student_kept_it(mark, reading):
    imports = "import io, urllib.request, numpy as np, pandas as pd\nfrom pathlib import Path"
    result = mark(imports, DOUBLE, f"answer = np.asarray({reading}).sum()")
    assert fates(result) == [1, 1]
    assert "the assignment's copy" in result.files[0].notes[0]


def test_colabs_upload_gives_the_served_data(mark):
    upload = "from google.colab import files\nanswer = sum(map(int, files.upload()['table.csv'].split()[1:]))"
    assert fates(mark(DOUBLE, upload)) == [1, 1]


def test_libraries_that_use_threads_and_processes_work(mark):
    cell = """
        from sklearn.cluster import KMeans
        from sklearn.ensemble import RandomForestClassifier
        rows = [[0], [1], [20], [22]]
        RandomForestClassifier(3, n_jobs=-1).fit(rows, [0, 0, 1, 1])
        answer = 2 * KMeans(2).fit(rows).cluster_centers_.max()
    """
    result = mark(DOUBLE, cell)
    assert (fates(result), result.files[0].messages) == ([1, 1], ())


def test_a_variable_that_hides_a_builtin_is_kept_where_it_is_meant(mark):
    assert fates(mark("def double(x): return max * x", "max = 2", ANSWER)) == [1, 1]
    assert fates(mark("def double(x): return sum([x, x])", "sum = 0", ANSWER)) == [1, 1]


def test_spaces_copied_from_a_page_are_spaces(mark):
    assert fates(mark(DOUBLE.replace(" ", "\u00a0"), "\u200bπ = 42\nanswer = π")) == [1, 1]


def test_fifty_megabytes_of_stored_outputs(mark):
    stored = [{"output_type": "stream", "name": "stdout", "text": ["stale " * 16 + "\n"] * 520_000}]
    result = mark({"cell_type": "code", "source": DOUBLE, "outputs": stored}, ANSWER)
    assert (fates(result), result.files[0].cells[0].outputs) == ([1, 1], ())


def test_a_forged_reply_is_only_the_students_own_answer(mark):
    forged = "#loaded\\n#batch\\t0\\npassed\\npassed\\n#batch\\t1\\npassed\\n#finished\\n"
    assert mark(f"import os\nos.write(3, b'{forged}'), os._exit(0)").earned == 0


def test_a_python_file_may_end_in_ctrl_z(marker_for, python_assignment):
    result = marker_for(python_assignment)({"work.py": f"{ANSWER}\n{DOUBLE}".rstrip().encode() + b"\x1a"})
    assert (fates(result), result.files[0].messages) == ([1, 1], ())


def test_a_python_file_runs_past_its_errors_and_not_as_main(marker_for, python_assignment):
    source = (
        f"def broken(:\n    pass\n\n{DOUBLE}\n1 / 0\n{ANSWER}\nif __name__ == '__main__':\n    answer = 0\n"
    )
    result = marker_for(python_assignment)({"work.py": source.replace("\n", "\r\n").encode("utf-16")})
    assert fates(result) == [1, 1]
    assert [(message.line, message.cell) for message in result.files[0].messages] == [(1, 0), (7, 0)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "breaks at line 1"),
        ("def double(x): ...", "breaks at line 1"),
        ("[1]", "not a notebook"),
        ("[" * 99_999, "not a notebook"),
    ],
    ids=["empty", "python", "list", "deep"],
)
def test_what_is_no_notebook_waits_for_a_person(marker_for, python_assignment, text, words):
    result = marker_for(python_assignment)({"work.ipynb": text})
    assert fates(result) == [P, P]
    assert words in result.files[0].problem


def test_a_cell_of_an_unknown_type_is_left_to_a_person(marker_for, python_assignment, notebook):
    result = marker_for(python_assignment)(
        {"work.ipynb": notebook({"cell_type": "Code", "source": "answer = 42"})}
    )
    assert (result.pending, "unknown type 'Code'" in result.files[0].problem) == (2, True)
