"""Invents a class whose students write alone, from the templates beside this file, and plants disguised copies in it."""

import json
import re
import tomllib
from pathlib import Path
from random import Random

TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8").replace("…\n", ""))
DISGUISES = [
    "as it is",
    "renamed",
    "renamed and reordered",
    "and without comments",
    "and one answer rewritten",
]


def popular(random: Random, ways: list[str]) -> str:
    return random.choices(ways, [1 / rank**1.3 for rank in range(1, len(ways) + 1)])[0]


def choose(random: Random, template: str) -> str:
    template = template.replace("[E]>>", "[E]⇒")
    while found := re.search(r"<<((?:(?!<<|>>).)*)>>", template, re.DOTALL):
        way = popular(random, found[1].split("|"))
        template = template[: found.start()] + way + template[found.end() :]
    return template.replace("⇒", ">>")


def written_alone(random: Random, language: str, trials: float) -> list[tuple[str, str]]:
    """Each answer, with its comment. Half of the class write no comments."""
    answers = [choose(random, template) for template in TEMPLATES[language]["answers"]]
    answers += [
        choose(random, text) for name, text in TEMPLATES["helpers"].items() if f"${name}(" in "".join(answers)
    ]
    for _ in range(random.randint(1, 2) if random.random() < trials else 0):
        items = ",".join(random.choices("abcdef", k=random.randint(2, 5)))
        answers.append(choose(random, TEMPLATES[language]["trial"]).replace("ITEMS", items))
    talks = random.random() < 0.5
    return [
        (answer, choose(random, TEMPLATES["comment"]) if talks and random.random() < 0.7 else "")
        for answer in answers
    ]


def text_of(language: str, answers: list[tuple[str, str]], names: dict[str, str]) -> str:
    def named(text: str) -> str:
        return re.sub(r"\$(\w+)", lambda found: names[found[1]], text).replace("¦", "|")

    if language == "prolog":
        clauses = (f"% {comment}\n" * bool(comment) + named(answer) + "." for answer, comment in answers)
        text = "\n\n".join(clauses).replace(";", ",\n    ").replace(" :- ", " :-\n    ")
        return f":- op(300, xfx, <-).\n\n{text}\n"
    cells = ["import math\nfrom collections import Counter"]
    cells += [f"# {comment}\n" * bool(comment) + named(answer) for answer, comment in answers]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def invent(
    language: str, students: int, copies: int, seed: int, trials: float = 0.6
) -> tuple[list[str], dict[tuple[int, int], str]]:
    """Each student's file, and the planted pairs with their disguises. `trials` is the share who leave any in."""
    random = Random(seed)

    def own_names() -> dict[str, str]:
        return {name: popular(random, ways.split()) for name, ways in TEMPLATES["names"].items()}

    works = [(written_alone(random, language, trials), own_names()) for _ in range(students)]
    chosen, planted = random.sample(range(students), 2 * copies), {}
    for number, (source, copier) in enumerate(zip(chosen[::2], chosen[1::2], strict=True)):
        level, (answers, names) = number % len(DISGUISES), works[source]
        answers = [(answer, comment if level < 3 else "") for answer, comment in answers]
        if level >= 4:
            at = random.randrange(len(TEMPLATES[language]["answers"]))
            answers[at] = (choose(random, TEMPLATES[language]["answers"][at]), "")
        if level >= 2:
            random.shuffle(answers)
        works[copier] = answers, own_names() if level else names
        planted[min(source, copier), max(source, copier)] = DISGUISES[level]
    return [text_of(language, *work) for work in works], planted


def found_first(ranked: list[tuple[int, int]], planted: dict[tuple[int, int], str]) -> list[tuple[int, int]]:
    """The planted pairs that rank above every innocent pair."""
    return ranked[: next((at for at, pair in enumerate(ranked) if pair not in planted), len(ranked))]
