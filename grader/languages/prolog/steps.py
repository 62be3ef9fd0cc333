"""Reads Prolog as an outline: each clause's head, with its goals. Unlike `outline.py`, it reads past syntax errors."""

import re
from collections.abc import Iterator

from grader.languages.outline import Proof, Step, Token
from grader.languages.tokens import NESTING

TOKEN = re.compile(
    r"(?P<space>(?:\s|%.*|/\*(?s:.*?)(?:\*/|\Z))*+)(?P<text>(?P<end>\.(?=\s|%|\Z))"
    r"""|0'\\?.|'(?:\\.|[^'\\\n])*+'?|"(?:\\.|[^"\\\n])*+"?|\d+\.\d+|\w+|[-+*/\\^<>=~:.?@#&$]+|\S)"""
)
NECKS = {":-", "-->", "=>"}
TRAP = Step((Token("throw(reached)"),))


def read_outline(source: str) -> Step:
    """The outline of a file."""
    text = f"\n{source}"
    clauses = list(_clauses(text))
    ending = text[sum(len(token.space + token.text) for clause in clauses for token in clause) :]
    gaps = [*(clause[0].space for clause in clauses), ending]
    # A comment on the last line of a clause belongs to it.
    remarks = ["", *(found[0] if (found := re.match(r"[ \t]*%.*", gap)) else "" for gap in gaps[1:])]
    gaps = [gap.removeprefix(remark) for gap, remark in zip(gaps, remarks, strict=True)]
    return Step((), tuple(map(_clause, clauses, gaps, remarks[1:])), below=gaps[-1], joints=("", ""))


def _clauses(text: str) -> Iterator[list[Token]]:
    clause, at = list[Token](), 0
    while found := TOKEN.match(text, at):
        space, word, at = found["space"], found["text"], found.end()
        is_head = space.endswith("\n") and word[0].islower() and text.startswith("(", at)
        if (
            is_head and clause and (clause[-1].text in ")]!" or clause[-1].is_variable)
        ):  # It lacks its full stop.
            yield clause
            clause = []
        clause.append(Token(word, space, word != "_" and (word[0].isupper() or word[0] == "_")))
        if found["end"]:
            yield clause
            clause = []
    if clause:
        yield clause


def _clause(tokens: list[Token], gap: str, remark: str) -> Step:
    stop = tokens.pop() if len(tokens) > 1 and tokens[-1].text == "." else Token("")
    pieces, joints, depth = [tokens[:1]], list[Token](), 0
    for at, token in enumerate(tokens[1:], 1):
        is_joint = token.text == "," if joints else token.text in NECKS
        if is_joint and depth <= 0 and pieces[-1] and at + 1 < len(tokens):
            joints.append(token)
            pieces.append([])
        else:
            pieces[-1].append(token)
            depth += NESTING.get(token.text, 0)
    goals = (
        Step(_unspaced(goal), joint=joint.space + joint.text, space=goal[0].space)
        for joint, goal in zip(joints, pieces[1:], strict=True)
    )
    above, space = (gap[:-1], "\n") if gap.endswith("\n") else ("", gap)
    return Step(
        _unspaced(pieces[0]),
        tuple(goals),
        above=above,
        space=space,
        stop=stop.space + stop.text,
        below=remark,
        joints=(f" {joints[0].text if joints else ':-'}", ","),
        defines=frozenset([tokens[0].text] if tokens[0].text[0].islower() else []),
        proof=Proof.END,
    )


def _unspaced(tokens: list[Token]) -> tuple[Token, ...]:
    return tokens[0]._replace(space=""), *tokens[1:]
