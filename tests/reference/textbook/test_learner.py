from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.data import Dataset, read_dataset
from reference.errors import InputError
from reference.textbook import (
    TABLES,
    by_gain,
    by_gain_ratio,
    count_functions,
    domains,
    entropy,
    gain_ratio,
    in_order,
    information_gain,
    learn_tree,
    list_functions,
    open_input_count,
    open_inputs,
)
from reference.textbook.examples import Examples
from reference.trees import difference, from_text, same_function, to_dict

law = settings(derandomize=True, database=None, deadline=None, max_examples=100)
READING = read_dataset(TABLES / "reading.csv")
WEATHER = read_dataset(TABLES / "weather.csv")


def table(*lines):
    """Each line is one letter a feature, and then the class."""
    return Dataset.from_rows(
        [dict(zip([*"pqrs"[: len(line) - 1], "class"], line, strict=True)) for line in lines], "class"
    )


def consistent_tables(values, width, classes):
    inputs = st.text(values, min_size=width, max_size=width)
    labelled = st.dictionaries(inputs, st.sampled_from(classes), min_size=1, max_size=20)
    return labelled.map(lambda labels: table(*(row + label for row, label in labels.items())))


def test_greatest_gain_on_the_reading_table():
    by_author = {"Author": {"known": "reads", "unknown": "skips"}}
    expected = {"Length": {"long": "skips", "short": {"Thread": {"new": "reads", "followup": by_author}}}}
    assert to_dict(learn_tree(READING)) == expected


def test_fixed_orders_on_the_reading_table():
    gain = learn_tree(READING)
    a = learn_tree(READING, in_order, ["Author", "Thread", "Length", "WhereRead"])
    b = learn_tree(READING, in_order, ["WhereRead", "Thread", "Length", "Author"])
    e19 = READING.rows()[READING.row_names.index("e19")]
    assert (len(a.leaves()), len(b.leaves())) == (6, 10)
    assert (a.predict(e19), gain.predict(e19)) == ("reads", "skips")
    assert not same_function(a, gain)
    assert not same_function(a, b)
    assert same_function(b, gain)


def test_sixteen_functions_fit_the_reading_table():
    trees = list(list_functions(READING))
    assert count_functions(READING) == len(trees) == 16
    assert len(open_inputs(READING)) == open_input_count(READING) == 4
    assert all(difference(a, b) for a, b in combinations(trees, 2))
    assert all(tree.predict(row) == row["UserAction"] for tree in trees for row in READING.rows()[:18])
    assert sum(same_function(tree, learn_tree(READING)) for tree in trees) == 1


def test_scores_on_the_weather_table():
    examples = Examples.of(WEATHER)
    gains = {feature: round(information_gain(examples.table(feature)), 4) for feature in domains(WEATHER)}
    assert round(entropy(examples.class_weights()), 4) == 0.9403
    assert gains == {"Outlook": 0.2467, "Temperature": 0.0292, "Humidity": 0.1518, "Wind": 0.0481}
    assert round(gain_ratio(examples.table("Outlook")), 4) == 0.1564
    assert [rule.weight for rule in learn_tree(WEATHER).rules()] == [3, 2, 4, 3, 2]


def test_gain_ratio_resists_a_feature_with_many_values():
    data = table("axy", "bxy", "czn", "dzn")
    assert (learn_tree(data, by_gain).feature, learn_tree(data, by_gain_ratio).feature) == ("p", "q")


def test_a_tie_goes_to_the_earlier_feature():
    exclusive_or = table("00n", "01y", "10y", "11n")
    assert learn_tree(exclusive_or).feature == "p"
    assert learn_tree(exclusive_or, by_gain, ["q", "p"]).feature == "q"


def test_an_empty_branch_gets_its_parents_commonest_class():
    tree = learn_tree(table("axy", "azn", "azn", "bwy", "bwy"), in_order)
    leaf = tree.leaf_for({"p": "a", "q": "w"})
    assert (leaf.label, leaf.weight) == ("n", 0)


def test_contradictory_rows_get_their_commonest_class_and_no_function_fits():
    data = table("ay", "an", "an", "bn", "by")
    assert str(learn_tree(data)) == "p = a: n (3.0/1.0)\np = b: y (2.0/1.0)"
    assert (count_functions(data), list(list_functions(data))) == (0, [])


def test_an_unknown_value_is_a_value_of_its_own():
    tree = learn_tree(table("ay", "?n"))
    assert (tree.predict({"p": None}), tree.predict({"p": "a"})) == ("n", "y")


def test_numbers_are_labels(saved):
    data = read_dataset(saved("and.csv", "a,b,out\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"))
    assert to_dict(learn_tree(data)) == {"a": {"0": "0", "1": {"b": {"0": "0", "1": "1"}}}}


@law
@given(
    consistent_tables("abc", 4, "xyz"),
    st.permutations("pqrs"),
    st.sampled_from([in_order, by_gain, by_gain_ratio]),
)
def test_fits_consistent_data_under_every_order(data, order, select):
    tree = learn_tree(data, select, order)
    assert all(tree.predict(row) == row["class"] for row in data.rows())
    assert same_function(from_text(str(tree)), tree)


@law
@given(consistent_tables("ab", 3, "xy"))
def test_the_count_of_functions_is_that_found_by_trying_all(data):
    inputs = list(product(*domains(data).values()))
    wanted = {(row["p"], row["q"], row["r"]): row["class"] for row in data.rows()}
    everything = product(data.classes, repeat=len(inputs))
    fitting = {labels for labels in everything if wanted.items() <= set(zip(inputs, labels, strict=True))}
    listed = [
        tuple(t.predict(dict(zip("pqr", row, strict=True))) for row in inputs) for t in list_functions(data)
    ]
    assert count_functions(data) == len(fitting)
    assert sorted(listed) == sorted(fitting)


def test_a_wide_table_is_counted_but_not_listed_and_needs_no_deep_stack():
    rows = [{f"f{i}": "a" for i in range(1200)} | {"last": label, "class": label} for label in "xy"]
    data = Dataset.from_rows([*rows, dict.fromkeys(rows[0], "b")], "class")
    assert learn_tree(data.take([0, 1]), in_order).depth == 1201
    assert open_input_count(data) == 3 * 2**1200 - 3
    with pytest.raises(InputError, match="too long"):
        count_functions(data)
    with pytest.raises(InputError, match="fewer features"):
        next(list_functions(data))


@pytest.mark.parametrize(
    ("order", "cause"), [(["Autor"], "Did you mean 'Author'"), (["Author", "author"], "twice")]
)
def test_a_bad_order_is_refused(order, cause):
    with pytest.raises(InputError, match=cause):
        learn_tree(READING, in_order, order)
