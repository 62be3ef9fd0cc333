import pytest

from grader.errors import InputError
from grader.grading.plan import Slot
from grader.tools.verify.mutants import mutants_lose_marks
from grader.tools.verify.survivors import read_allowances

NO_TIE = {"public.py": (", (5, 5)", "")}
RECORD = "[[work]]\nwhy = 'Either will do.'\nmutants = '''\n{}\n'''\n"
HARMLESS = "larger: X < Y => X =< Y"


@pytest.fixture
def hunt(author, scope_of):
    def hunt(changes=(), jobs=1):
        scope = scope_of(author(changes), jobs=jobs)
        return mutants_lose_marks(scope, Slot("work", "prolog"), lambda *_: None)

    return hunt


def keys(finding):
    return [fault.detail.rpartition("\n")[2] for fault in finding.faults]


def test_a_gap_in_the_cases_is_shown_as_a_diff_on_any_number_of_cores(hunt):
    finding = hunt(NO_TIE)
    assert keys(finding) == ["larger: X >= Y => X > Y", HARMLESS]
    assert finding.faults[0].line == 2
    assert "-larger(X, Y, X) :- X >= Y.\n+larger(X, Y, X) :- X > Y." in finding.faults[0].detail
    assert keys(hunt(NO_TIE, jobs=2)) == keys(finding)


def test_a_record_outlives_edits_elsewhere_in_the_solution(hunt):
    moved = "% A comment.\nother(1).\nlarger(X, Y, Y) :-\n    X  <  Y.\nlarger(X, Y, X) :- X >= Y.\n"
    finding = hunt({"survivors.toml": RECORD.format(HARMLESS), "solution/larger.pl": moved})
    assert (finding.verdict, finding.extent.partition("killed, ")[2]) == ("pass", "1 allowed, 0 not")


def test_a_stale_record_fails_at_its_line(hunt):
    record = RECORD.format("larger: X < Y => *\nlarger: X >= Y => X > Y\nlarger: gone => *")
    assert [(fault.line, fault.text) for fault in hunt({"survivors.toml": record}).faults] == [
        (5, "This mutant no longer survives. Remove its line."),
        (6, "This mutant is no longer made. Remove its line."),
    ]


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (RECORD.replace("Either will do.", " "), "the reason"),
        (RECORD.replace("work", "wrok"), "Did you mean work?"),
        ("[[work]", "not valid TOML"),
        ("work = 3", "two texts"),
    ],
)
def test_a_record_needs_its_file_and_its_reason(tmp_path, record, said):
    (path := tmp_path / "survivors.toml").write_text(record)
    with pytest.raises(InputError, match=said):
        read_allowances(path, ["work"])
