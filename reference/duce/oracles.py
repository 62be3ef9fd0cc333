"""Five oracles: whoever, or whatever, tells the search whether a step may be taken."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from reference.duce.many import Rules
from reference.duce.parts import Group, Members
from reference.duce.prolog import atom
from reference.duce.rules import Literal, Rule
from reference.duce.search import Step, Stop
from reference.duce.trace import question
from reference.errors import InputError

YES, NO, QUIT = ("y", "yes"), ("n", "no"), ("q", "quit")


def accept_all(step: Step) -> bool:
    return True


def preserve_only(step: Step) -> bool:
    """Only the steps that keep the theory's meaning."""
    return not step.operator.generalises


class Consistent:
    """Accepts a step unless an example's body would then derive another example's head.

    No step loses a consequence, so each still derives its own. What a body derived from the start,
    as it does if two examples contradict each other, is not held against a step.
    """

    def __init__(self, examples: Iterable[Rule]) -> None:
        self._examples = Group(examples)
        self._steps_followed = 0
        self._derived: dict[Literal, Members] = {}
        self._follow(self._examples.rules)
        self._allowed = {head: self._derived[head] for head in self._examples.with_head}

    def __call__(self, step: Step) -> bool:
        if not step.operator.generalises:
            return True
        if step.listed_from is not self._theory or len(step.since) < self._steps_followed:
            self._follow(step.listed_from)
        for earlier in step.since[self._steps_followed :]:
            for rule in earlier.old_rules:
                for literal in rule.body:
                    del self._users[literal][rule]
            self._learn(earlier.outputs)
        self._steps_followed = len(step.since)
        # The old rules follow from the new, so it does no harm to leave them in.
        news = self._fire(step.new_rules, _Overlay(self._derived))
        return not any(head in self._allowed and examples & ~self._allowed[head] for head, examples in news)

    def _follow(self, theory: Rules) -> None:
        """Work out, for each literal, the examples whose bodies derive it."""
        self._theory, self._steps_followed = theory, 0
        self._users: dict[Literal, dict[Rule, None]] = defaultdict(dict)
        self._derived = defaultdict(int, self._examples.with_literal)
        self._learn(theory)

    def _learn(self, rules: Rules) -> None:
        for rule in rules:
            for literal in rule.body:
                self._users[literal][rule] = None
        for _ in self._fire(rules, self._derived):
            pass

    def _fire(self, rules: Rules, derived: dict[Literal, Members]) -> Iterator[tuple[Literal, Members]]:
        """Forward chaining on all examples at once. It yields each head as more examples derive it."""
        waiting = dict.fromkeys(rules)
        while waiting:
            rule, _ = waiting.popitem()
            gained = self._examples.all & ~derived[rule.head]
            for literal in rule.body:
                if not (gained := gained & derived[literal]):
                    break
            else:
                derived[rule.head] |= gained
                yield rule.head, gained
                waiting.update(self._users.get(rule.head, {}))


class _Overlay(dict[Literal, Members]):
    """Changes to what is derived, which can be thrown away."""

    def __init__(self, beneath: dict[Literal, Members]) -> None:
        self._beneath = beneath

    def __missing__(self, literal: Literal) -> Members:
        return self._beneath[literal]


class Scripted:
    """Replays answers: `True`, `False`, or whatever one would type to `Interactive`. It stops when they end."""

    def __init__(self, answers: Iterable[bool | str]) -> None:
        self._answers = enumerate(answers, 1)

    def __call__(self, step: Step) -> bool | str:
        number, given = next(self._answers, (0, QUIT[0]))
        if (answer := given if isinstance(given, bool) else _understood(given, step)) is None:
            raise InputError(
                f"Answer {number} is {given!r}, but it is about {step.operator}. {_choices(step)}"
            )
        return answer


class Interactive:
    """Asks a person. The end of the input stops the search, as `q` does."""

    def __init__(self, read: Callable[[], str] = input, write: Callable[[str], object] = print) -> None:
        self._read, self._write = read, write

    def __call__(self, step: Step) -> bool | str:
        self._write(f"The name {step.name_in_use} is in use." if step.name_in_use else f"\n{question(step)}")
        answer = None
        while answer is None:
            self._write(_choices(step))
            try:
                answer = _understood(self._read(), step)
            except EOFError:
                raise Stop from None
        return answer


def _choices(step: Step) -> str:
    accept = f"a name for {step.invented}, y to leave it so" if step.invented else "y to accept"
    return f"Answer {accept}, n to reject, or q to stop."


def _understood(text: str, step: Step) -> bool | str | None:
    word = text.strip()
    if word.lower() in QUIT:
        raise Stop
    if word.lower() in YES + NO:
        return word.lower() in YES
    return atom(word) if word and step.invented else None
