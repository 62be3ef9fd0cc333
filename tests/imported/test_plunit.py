from grader import api

RIGHT = "last_of([X], X).\nlast_of([_|T], X) :- last_of(T, X).\nitem(X, L) :- member(X, L).\n"
UNITS = """
:- begin_tests(last).
test(one, X == a) :- last_of([a], X).
test(none, fail) :- last_of([], _).
test(later, blocked(unwritten)) :- fail.
:- end_tests(last).
:- begin_tests(hidden_items).
test(every, all(X == [secret, b])) :- item(X, [secret, b]).
:- end_tests(hidden_items).
"""


def test_each_test_is_the_staffs_and_a_loop_costs_only_itself(kit, tmp_path):
    files = {"lists_work.pl": "% Write it here.", "lists_work.plt": f":- [lists_work].\n{UNITS}"}
    source = kit.write(tmp_path / "source", files | {"solution/lists_work.pl": RIGHT})
    made = api.import_tests(source, tmp_path / "a")
    assert any("last::later" in note for note in made.notes)
    kit.hurry(tmp_path / "a")
    first_only = RIGHT.replace("member(", "memberchk(")
    works = {
        "right": RIGHT,
        "module": f":- module(mine, [last_of/2, item/2]).\n{RIGHT}",
        "no_full_stop": f"{RIGHT}spare",
        "first_only": first_only,
        "own_tests": f"{first_only}:- begin_tests(hidden_items).\ntest(every) :- true.\n:- end_tests(hidden_items).",
        "loops": f"last_of(L, X) :- last_of(L, X).\n{RIGHT}",
        "disarms": f"{first_only}user:term_expansion((test(N, _) :- _), (test(N) :- true)).",
    }
    results = kit.mark(
        tmp_path / "a", {n: kit.write(tmp_path / n, {"lists_work.pl": t}) for n, t in works.items()}
    )
    assert {name: [*kit.marks_of(result).values()] for name, result in results.items()} == {
        "right": [2, 1],
        "module": [2, 1],
        "no_full_stop": [2, 1],
        "first_only": [2, 0],
        "own_tests": [2, 0],
        "loops": [0, 1],
        "disarms": ["pending", "pending"],
    }
    assert "secret" in results["first_only"].checks[-1].failures[0].why
    release = api.release(tmp_path / "a", tmp_path / "release")
    assert "[secret" not in (release / "checks/assignment/imported.json").read_text()
    assert api.check(release / "checks/assignment", [tmp_path / "right/lists_work.pl"]).earned == 2


def test_mutants_of_a_solution_that_shares_its_file_with_the_tests(kit, tmp_path):
    source = kit.write(tmp_path / "source", {"ends.pl": RIGHT + UNITS})
    api.import_tests(source / "ends.pl", tmp_path / "a")
    faults = [
        fault for found in api.verify(tmp_path / "a", mutants=True, jobs=1).findings for fault in found.faults
    ]
    assert faults
    assert all("A mutant gets full marks" in fault.text and "last_of" in fault.detail for fault in faults)
