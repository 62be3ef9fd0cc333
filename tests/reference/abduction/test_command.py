import json

import pytest

from reference.textbook import TABLES

WEATHER = TABLES / "weather.csv"
EXAMPLE = ["--given", "Outlook=Sunny,Wind=Strong", "--deny", "Humidity=High,Wind=Strong"]
AGES = "age,city,votes\n" + "".join(
    f'{age},"{city}",{"yes" if age >= 18 else "no"}\n'
    for age in range(10, 30)
    for city in ("Paris, Texas", ">1M")
)


def test_the_fixed_form(command):
    assert command("abduce", WEATHER, *EXAMPLE, "--json")[:2] == (
        0,
        '{"Yes": [{"Humidity": "Low"}], "No": []}\n',
    )


@pytest.mark.parametrize(
    ("flags", "due"),
    [
        ([*EXAMPLE, "--deny", "Humidity=Low"], {"Yes": [], "No": []}),
        (["--given", "outlook = overcast,"], {"Yes": [{}], "No": []}),
        (
            ["--given", "Outlook=Sunny", "--given", "Temperature=Cool", "--mine"],
            {"Yes": [{"Humidity": "Low"}], "No": []},
        ),
        (
            ["--given", "Outlook=Sunny", "--deny", "Outlook=Sunny -> Humidity=High", "--why", "yes"],
            {"Yes": []},
        ),
        (
            ["--row", "1", "--given", "Humidity=?"],
            {"Yes": [{"Humidity": "Low"}], "No": [{"Humidity": "High"}]},
        ),
        (["--row", "4", "--change-to", "no"], {"No": [{"Outlook": "Sunny"}, {"Wind": "Strong"}]}),
        (["--given", "Outlook=Overcast", "--tree", "j48"], {"Yes": [{}], "No": []}),
        (["-M", "8"], {"Yes": [{}], "No": []}),
    ],
)
def test_queries_as_json(command, flags, due):
    assert json.loads(command("abduce", WEATHER, *flags, "--json").out) == due


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (
            EXAMPLE,
            "r2  given Outlook = Sunny; assuming Humidity = Low\n      rows 1, support 0.0714, confidence 1",
        ),
        (
            EXAMPLE,
            "ruled out: it is denied that Humidity = High, Wind = Strong\n\nThe class is Yes.\nNote: 3 of",
        ),
        (["--given", "Humidity=High"], "ambiguous. By weight: No 57%, Yes 43%."),
        ([*EXAMPLE, "--given", "Humidity=High"], "The instance is inconsistent"),
        ([*EXAMPLE, "--deny", "Humidity=Low", "--strong"], "no way to complete it"),
        (["--row", "3", "--change-to", "Yes"], "It is Yes already, by r3."),
        (["--rules", "--min-count", "3"], "mined: Temperature = Cool -> Humidity = Low  (4 rows"),
        (["--clusters"], "r1 is No with Humidity = High; r2 is Yes with Humidity = Low"),
        ([*EXAMPLE, "--prolog"], "denial(['Humidity' = 'High', 'Wind' = 'Strong'])."),
    ],
)
def test_answers_in_words(command, flags, words):
    assert words in command("abduce", WEATHER, *flags).out


@pytest.mark.parametrize(
    ("flags", "due"),
    [
        ([], {"yes": [{"age": "> 17"}], "no": [{"age": "<= 17"}]}),
        (["--given", "age=17"], {"no": [{}], "yes": []}),
        (["--given", "age=17.01"], {"yes": [{}], "no": []}),
        (
            ["--given", "city=Paris, Texas", "--deny", "city=Paris, Texas,age>=25", "--deny", "age=12"],
            {"yes": [{"age": "> 17 and < 25"}], "no": [{"age": ["< 12", "> 12 and <= 17"]}]},
        ),
        (["--given", "city=>1M", "--deny", "city='>1M' -> age>20"], {"yes": [{"age": "> 20"}], "no": []}),
    ],
)
def test_numbers_get_j48_and_ranges(command, saved, flags, due):
    assert json.loads(command("abduce", saved("ages.csv", AGES), *flags, "--json").out) == due


def test_that_a_value_is_unknown_is_never_assumed(command, saved):
    table = saved("gaps.csv", "sky,go\nclear,yes\ngrey,no\n?,yes\n")
    assert json.loads(command("abduce", table, "--json").out) == {
        "yes": [{"sky": "clear"}],
        "no": [{"sky": "grey"}],
    }


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--given", "Overlook=Sunny"], "Did you mean 'Outlook'?"),
        (["--deny", "Outlook=Suny"], "Did you mean 'Sunny'?"),
        (["--deny", "Class=Yes"], "no attribute 'Class'"),
        (["--deny", ""], "empty constraint"),
        (["--deny", "Wind>Weak"], "only by = or !="),
        (["--deny", "Wind=Weak -> Outlook=Sunny, Humidity=Low"], "one conclusion"),
        (["--given", "Sunny"], "Write it as Outlook=Sunny"),
        (["--given", "Wind!=Weak"], "exact values"),
        (["--given", "Wind=Weak,Wind=Strong"], "two values"),
        (["--given", "Wind=Weak", "--change-to", "No"], "Give Outlook, Humidity too"),
        (["--why", "Maybe"], "no class 'Maybe'"),
        (["--row", "15"], "from 1 to 14"),
        (["--longest", "0"], "at least one atom"),
        (["--tree", "textbook", "-U"], "flag of J48"),
        (["--prolog", "--json"], "Leave it out"),
    ],
)
def test_bad_input_is_named(command, flags, words):
    status, _, err = command("abduce", WEATHER, *flags)
    assert (status, words in err) == (2, True), err


@pytest.mark.parametrize(
    ("flags", "words"), [(["--given", "age=old"], "not a number"), (["--tree", "textbook"], "--nominal age")]
)
def test_bad_input_about_numbers_is_named(command, saved, flags, words):
    status, _, err = command("abduce", saved("ages.csv", AGES), *flags)
    assert (status, words in err) == (2, True), err
