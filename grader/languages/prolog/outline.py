"""The syntax of a Prolog program, as SWI-Prolog itself reads it (see `outline.pl`)."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.execution.workspace import Workspace
from grader.languages.program import Span
from grader.languages.prolog.probe import predicate
from grader.languages.prolog.terms import String, Term
from grader.languages.runner import Batch, Runner

OUTLINE = predicate("outline", outputs=1, max_answers=2000)
DEEPEST = 100


@dataclass(frozen=True)
class Node:
    """A term, and where it stands."""

    kind: str
    name: str
    span: Span
    name_span: Span
    args: tuple["Node", ...]

    @property
    def is_callable(self) -> bool:
        return self.kind in ("atom", "compound")

    def walk(self) -> Iterator["Node"]:
        yield self
        for argument in self.args:
            yield from argument.walk()


def read_clauses(source: str, runner: Runner, declarations: str = "") -> list[Node]:
    """The clauses that can be read, but for any that is absurdly deep or large. `declarations` are read first."""
    reader = Path(__file__).with_suffix(".pl")
    batch = Batch(OUTLINE, (OUTLINE.encode([String(declarations + source)]),))
    lines = runner.run(Workspace.of(reader.name, reader.read_bytes()), [batch]).replies[batch].lines
    answers = (nodes for line in lines for (nodes,) in OUTLINE.read(line) if isinstance(nodes, tuple))
    clauses = (_tree(iter(nodes), 0, len(declarations)) for nodes in answers)
    return [clause for clause in clauses if clause and clause.span.start >= 0]


def _tree(nodes: Iterator[Term], depth: int, skipped: int) -> Node | None:
    match next(nodes, None):
        case (str(kind), name, int(start), int(end), int(first), int(last), int(arity)) if depth < DEEPEST:
            args = tuple(filter(None, (_tree(nodes, depth + 1, skipped) for _ in range(arity))))
            if len(args) == arity:
                span, name_span = Span(start - skipped, end - skipped), Span(first - skipped, last - skipped)
                return Node(kind, str(name), span, name_span, args)
    return None
