import copy
import pickle
from itertools import product
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.errors import InputError
from reference.trees import (
    Condition,
    Tree,
    difference,
    from_dict,
    from_text,
    respelt,
    same_function,
    to_dict,
    to_svg,
    to_text,
)

law = settings(derandomize=True, database=None, deadline=None, max_examples=150)

READING = {"Length": {"long": "skips", "short": {"Thread": {"new": "reads", "followup": "skips"}}}}
AWKWARD = st.text(' ab:=<>!|"\\()/1.-#\n`é', max_size=6) | st.sampled_from(
    ["<= 3", "> 3", "a (1.0)", "x = y", "=== a", "Id3", "a: b"]
)
PLAIN = {
    "features": st.sampled_from("pq"),
    "values": st.sampled_from("abc"),
    "classes": st.sampled_from("yn"),
}


def trees(features, values, classes, thresholds):
    @st.composite
    def split(draw, below):
        kind, feature = draw(st.sampled_from(["each", "one", "number"])), draw(features)
        if kind == "each":
            tests = [
                (feature, "=", value) for value in draw(st.lists(values, min_size=1, max_size=3, unique=True))
            ]
        elif kind == "one":
            tests = [(feature, "=", value := draw(values)), (feature, "!=", value)]
        else:
            tests = [(f"{feature}n", "<=", value := draw(thresholds)), (f"{feature}n", ">", value)]
        return Tree(branches=tuple((Condition(*test), draw(below)) for test in tests))

    leaves = st.builds(Tree, classes, weight=st.none() | st.sampled_from([0.0, 2.5, 3e7]))
    return st.recursive(leaves, split, max_leaves=8)


small_trees = trees(**PLAIN, thresholds=st.sampled_from([1.0, 2.0]))
awkward_trees = trees(AWKWARD, AWKWARD, AWKWARD, st.floats(allow_nan=False, allow_infinity=False))
DOMAINS = {"p": list("abcd"), "q": list("abcd"), "pn": [1, 2, 3], "qn": [1, 2, 3]}
INPUTS = [dict(zip(DOMAINS, values, strict=True)) for values in product(*DOMAINS.values())]


def chain(depth, last="end"):
    tree = Tree(last)
    for level in range(depth, 0, -1):
        tree = Tree(
            branches=((Condition("x", "<=", level), Tree(str(level % 2))), (Condition("x", ">", level), tree))
        )
    return tree


def test_predicts_counts_and_lists_its_paths():
    tree = from_dict(READING)
    assert tree.predict({"Length": "short", "Thread": "new"}) == "reads"
    assert tree.predict({"Length": "short"}) is None
    assert tree.predict({"Length": "medium"}) is None
    assert (len(tree.leaves()), tree.size, tree.depth) == (3, 5, 2)
    assert [str(rule) for rule in tree.rules()] == [
        "if Length = long then skips",
        "if Length = short and Thread = new then reads",
        "if Length = short and Thread = followup then skips",
    ]
    assert [str(rule) for rule in Tree("yes").rules()] == ["if true then yes"]


def test_a_number_is_one_label_however_it_is_written():
    tree = from_dict({"bit": {0: "no", 1.0: "yes"}})
    assert [tree.predict({"bit": value}) for value in (1, 1.0, "1", 0, float("nan"))] == [
        "yes",
        "yes",
        "yes",
        "no",
        None,
    ]


@settings(law, max_examples=500)
@given(awkward_trees)
def test_text_and_dictionaries_read_back_to_the_same_tree(tree):
    assert from_text(to_text(tree)) == tree
    assert same_function(from_text(to_text(tree)), tree)
    assert from_dict(to_dict(tree)) == tree


@pytest.mark.parametrize(
    "text",
    [
        "Length = long: skips (7.0)\nLength = short\n|   Thread = new: reads (7.0/0.5)\n|   Thread = followup: skips (4)",
        "\n    Length=short:\n      Thread=followup:skips\n      Thread=new:reads\n    Length=long:skips\n",
        "Length == long : skips\r\nLength == short\r\n\tThread == new : reads\r\n\tThread == followup : skips",
        "```\nLength = long: skips\nLength = short\n| Thread = new: reads\n|\xa0\xa0Thread = followup: skips\n```",
        "Options: -U\n\nJ48 unpruned tree\n------------------\n\nLength = long: skips (7,5)\nLength = short\n"
        "|   Thread = new: reads (7.0)\n|   Thread = followup: skips (4.0)\n\nNumber of Leaves  : \t3\nmore",
    ],
)
def test_reads_trees_as_people_type_and_paste_them(text):
    assert from_text(text) == from_dict(READING)


def test_reads_labels_that_look_like_operators():
    tree = from_text(
        "status = <0: <=50K (3.0)\nstatus = 0<=X<200\n|   age <= 1.0E7: >50K (2.0/1.0)\n|   age > 1.0E7: <=50K"
    )
    assert to_dict(tree) == {
        "status": {"<0": "<=50K", "0<=X<200": {"age": {"<= 10000000": ">50K", "> 10000000": "<=50K"}}}
    }
    assert (tree.leaves()[1].weight, tree.leaves()[1].errors) == (2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tree"),
        ("a = x: y\nPage 2", "Line 2 .*no test"),
        ("a = x\na = y: n", "Line 1 .*leads nowhere"),
        ("a = x\n|   |   b = y: n", "Line 2 .*indented"),
        ("a = x: y (1.0)\n|   b = y: n", "Line 1 .*ends in a class"),
        ("a = x: y\n|   b = y: n", "Line 1 .*ends in a class"),
        ("a <= big: y", "needs a number"),
        ("a >= 3: y", "Line 1 .*>="),
        ("a>=3: y", "Line 1 .*>="),
        ("a = x: y\nb = x: n", "one feature"),
        ("a = x: y\na = x: n", "two of them"),
        ("a <= 2: y\na > 1: n", "two of them"),
    ],
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        from_text(text)


@pytest.mark.parametrize(
    "nested", [None, ..., {}, ["a"], {"a": "x"}, {"a": {}}, {"a": {"x": None}}, {"a": {}, "b": {}}]
)
def test_bad_dictionaries_are_refused(nested):
    with pytest.raises(InputError, match=r"tree"):
        from_dict(nested)


def test_a_dictionary_that_contains_itself_is_refused():
    nested = {"a": {"x": "yes"}}
    nested["a"]["y"] = nested
    with pytest.raises(InputError, match="contains itself"):
        from_dict(nested)


@law
@given(small_trees, small_trees)
def test_difference_agrees_with_trying_every_input(a, b):
    witness = difference(a, b, DOMAINS)
    assert (witness is None) == all(a.predict(row) == b.predict(row) for row in INPUTS)
    for row in (witness, difference(a, b)):
        assert row is None or a.predict(row) != b.predict(row)


def test_compares_without_listing_inputs():
    def conjunction(order):
        tree = Tree("yes")
        for feature in order:
            tree = Tree.split(f"f{feature}", {"0": "no", "1": tree})
        return tree

    assert same_function(conjunction(range(200)), conjunction(range(199, -1, -1)))
    witness = difference(conjunction(range(200)), conjunction(range(1, 200)))
    assert witness == {"f0": "0"} | {f"f{feature}": "1" for feature in range(1, 200)}


def test_finds_a_difference_between_close_thresholds_and_beyond_the_named_labels():
    assert difference(from_text("x <= 1: a\nx > 1: b"), from_text("x <= 1.0000001: a\nx > 1.0000001: b")) == {
        "x": 1.0000001
    }
    either, listed = from_text("p = a: y\np != a: n"), from_text("p = a: y\np = b: n")
    assert difference(either, listed) == {"p": "other"}
    assert same_function(either, listed, {"p": ["a", "b"]})


def test_simplifying_drops_tests_that_change_nothing():
    assert from_dict({"Author": {"known": READING, "unknown": READING}}).simplified() == from_dict(READING)
    assert from_dict(READING).simplified() == from_dict(READING)


def test_simplifying_does_not_fill_in_a_missing_branch():
    assert from_dict({"Author": {"known": "reads"}}).simplified().size == 2


def test_respelling_forgives_form_and_nothing_else():
    domains = {"WhereRead": ["home", "follow-up"], "Level": ["1", "-1", "1-2", "12"]}
    typed = from_dict(
        {"where_read": {"HOME": "Skips", "follow up": {"level": {"-1": "reads", "1 - 2": "reads"}}}}
    )
    expected = {"WhereRead": {"home": "skips", "follow-up": {"Level": {"-1": "reads", "1-2": "reads"}}}}
    assert to_dict(respelt(typed, domains, ["skips", "reads"])) == expected
    with pytest.raises(InputError, match="Did you mean 'home'"):
        respelt(from_dict({"WhereRead": {"hom": "skips"}}), domains, ["skips"])


@law
@given(awkward_trees)
def test_a_drawing_has_a_box_for_each_node_and_none_overlap(tree):
    picture = ElementTree.fromstring(to_svg(tree))
    boxes = [
        [float(box.get(key)) for key in ("x", "y", "width", "height")]
        for box in picture.iterfind(".//*[@rx]")
    ]
    assert len(boxes) == tree.size
    for i, (x, y, width, height) in enumerate(boxes):
        assert 0 <= x <= float(picture.get("width")) - width
        assert all(x + width <= a or a + w <= x or y + height <= b or b + h <= y for a, b, w, h in boxes[:i])


def test_names_stay_text_in_a_drawing():
    picture = ElementTree.fromstring(to_svg(Tree.split("<script>a</script>", {'"><b>': "&amp;\0"})))
    assert {element.tag.split("}")[1] for element in picture.iter()} == {
        "svg",
        "title",
        "rect",
        "g",
        "path",
        "text",
    }
    assert {"<script>a</script>", '"><b>', "&amp; "} <= set(picture.itertext())


def test_a_deep_tree_needs_no_deep_stack():
    tree = chain(1500)
    assert (tree.depth, tree.predict({"x": 9999}), len(tree.rules())) == (1500, "end", 1501)
    assert from_text(str(tree)) == from_dict(to_dict(tree)) == pickle.loads(pickle.dumps(tree)) == tree
    assert copy.deepcopy(tree).simplified() == tree
    assert difference(tree, chain(1500, "other")) == {"x": 1501}
    assert to_svg(tree).count("<rect") == tree.size + 1
