"""Finds what was pasted from Weka's Explorer or its command line, whole or in part.

A PDF may wrap or re-space any line, so the patterns allow a break wherever Weka has a space. Each is
bounded, so that no text takes long to search.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

TRAINING, CROSS_VALIDATION, SPLIT, TEST_SET = "the training data", "cross-validation", "a split", "a test set"
HEADINGS = {"training": TRAINING, "cross": CROSS_VALIDATION, "split": SPLIT, "test": TEST_SET}
ALL_ROWS = "all rows"
PROSE = re.compile(r"(?:\b[A-Za-z][a-z]*,? ){7}[a-z]")
"""Weka puts no sentence among its figures."""
GAP = 200
"""More characters than this before a branch at the root part two trees."""

_NUMBER = r"\d{1,9}(?:[.,]\d{1,9})?"
_PIECES = {
    "scheme": r"Scheme: ?weka\.classifiers\.(?:\w{1,30}\.){0,3}(?P<learner>\w{1,40})(?P<flags>[^\n]{0,200})",
    "options": r"^Options:(?P<listed>[ \t]{1,9}-[^\n]{1,200})",
    "instances": r"^Instances: ?(?P<rows>\d{1,9})",
    "attributes": r"^Attributes: ?(?P<columns>\d{1,9})",
    "mode": r"Test mode: ?(?P<how>[^\n]{1,100})",
    "heading": (
        r"=== (?P<title>Stratified cross-validation|Cross-validation"
        r"|(?:Evaluation|Re-evaluation|Error) on \w{1,9} \w{1,9}) ==="
    ),
    "model": r"Classifier model (?:\(full training set\)|for (?P<part>fold \d{1,4}|training split))",
    "tree": r"J48 (?:un)?pruned tree",
    "figure": (
        r"(?P<name>Number of Leaves|Size of the tree|Total Number of Instances|UnClassified Instances"
        r"|Ignored Class Unknown Instances)"
        rf" ?:? ?(?P<count>{_NUMBER})"
    ),
    "score": rf"(?P<kind>Inc|C)orrectly Classified Instances (?P<hits>{_NUMBER}) (?P<percent>{_NUMBER}) ?%",
    "matrix": r"<-?-?[\u2013\u2014]? ?classified as(?P<cells>(?: (?:\d{1,9} ){1,20}\| [a-z] = [^\n]{1,40}){1,20})",
    "branch": (
        r"^[ \t]{0,40}(?P<bars>(?:\| ?){0,60}+)(?P<feature>[\w.-]{1,60}) ?(?P<operator><=|!=|=|>) ?"
        r"(?P<value>[^:|\n=]{1,60}?(?:-\n[^:|\n]{1,40}?)?)"
        rf"(?: ?: ?(?P<label>[^\n()|]{{1,40}}?) ?\((?P<weight>{_NUMBER})(?:/\n?{_NUMBER})?\)|[ \t]{{0,9}}$)"
    ),
}


def _with_any_spacing(pattern: str) -> str:
    return re.sub(r"(?<!\[) (\?)?", lambda space: r"\s{0,60}+" if space[1] else r"\s{1,60}+", pattern)


PIECE = re.compile(
    "|".join(f"(?P<{name}>{_with_any_spacing(text)})" for name, text in _PIECES.items()), re.MULTILINE
)


class Branch(NamedTuple):
    """A line of a tree. Only a leaf has a label and a weight."""

    depth: int
    operator: str
    value: str
    label: str
    weight: float


@dataclass
class Scores:
    """One evaluation. A figure that was not pasted is `None`."""

    mode: str = ""
    correct: float | None = None
    percent: float | None = None
    incorrect: float | None = None
    unclassified: float = 0
    total: float | None = None
    ignored: float = 0
    """The rows whose class is unknown. They are not in the total."""
    matrix: list[list[int]] = field(default_factory=list)


@dataclass
class Run:
    """One run of a learner."""

    learner: str = ""
    flags: str | None = None
    instances: int | None = None
    attributes: int | None = None
    test_mode: str = ""
    trained_on: str = ""
    """`ALL_ROWS`, or the fold or the split whose tree this is, if its heading was pasted."""
    branches: list[Branch] = field(default_factory=list)
    leaves: int | None = None
    size: int | None = None
    scores: list[Scores] = field(default_factory=list)

    @property
    def has_tree(self) -> bool:
        return bool(self.branches) or (self.leaves, self.size) != (None, None)

    @property
    def tree_leaves(self) -> list[Branch]:
        return [branch for branch in self.branches if branch.label]


def find_runs(text: str) -> tuple[list[Run], str]:
    """The runs, and the text that is left without them."""
    runs, prose, end, mode = [Run()], [], 0, ""
    scores, is_extra_tree = None, False
    for piece in PIECE.finditer(text):
        run, gap, kind = runs[-1], text[end : piece.start()], piece.lastgroup
        if kind == "branch" and not _is_in_a_tree(piece, text):
            continue
        prose.append(gap)
        end = piece.end()
        # The trees of the folds come between a run's first tree and its scores, and are passed over.
        if kind == "model":
            is_extra_tree = bool(piece["part"]) and run.has_tree and not run.scores
        elif not _is_about_a_tree(piece):
            is_extra_tree = False
        if is_extra_tree:
            continue
        if _starts_a_run(piece, run, gap):
            runs.append(run := Run())
            mode, scores = "", None
        if kind == "heading":
            mode, scores = _mode(piece["title"]), None
        elif kind in ("score", "matrix") or (kind == "figure" and not _is_about_a_tree(piece)):
            figures = _figures(piece)
            # Figures that the student's words part, or that come twice, may be from two tests.
            if (
                not scores
                or PROSE.search(gap)
                or "correct" in figures
                or any(getattr(scores, f) for f in figures)
            ):
                run.scores.append(scores := Scores(mode or _mode(run.test_mode)))
            vars(scores).update(figures)
        else:
            _record(piece, run)
    found = [run for run in runs if run.scores or run.leaves is not None or len(run.tree_leaves) > 1]
    return found, "\n".join([*prose, text[end:]])


def _is_in_a_tree(piece: re.Match[str], text: str) -> bool:
    """Prose such as `accuracy = 85%` has no bars, no weight and no subtree."""
    return bool(piece["bars"] or piece["label"] or "\n|" in text[piece.end() : piece.end() + 3])


def _is_about_a_tree(piece: re.Match[str]) -> bool:
    return piece.lastgroup in ("branch", "tree") or (piece["name"] or "").startswith(("Number", "Size"))


def _starts_a_run(piece: re.Match[str], run: Run, gap: str) -> bool:
    match piece.lastgroup:
        case "scheme" | "options":
            return True
        case "model" | "tree":
            return bool(run.scores or run.has_tree)
        case "branch":
            is_apart = run.branches and not piece["bars"] and (len(gap.strip()) > GAP or PROSE.search(gap))
            return bool(run.scores or (run.leaves, run.size) != (None, None) or is_apart)
        case "figure" if piece["name"].startswith("Number"):
            return bool(run.scores or (run.leaves, run.size) != (None, None))
        case "figure" if piece["name"].startswith("Size"):
            return bool(run.scores or run.size is not None)
    return False


def _record(piece: re.Match[str], run: Run) -> None:
    match piece.lastgroup:
        case "model":
            run.trained_on = " ".join((piece["part"] or ALL_ROWS).split())
        case "scheme":
            run.learner, run.flags = piece["learner"], piece["flags"].replace("\u2013", "-").strip()
        case "options":
            run.flags = piece["listed"].strip()
        case "instances":
            run.instances = int(piece["rows"])
        case "attributes":
            run.attributes = int(piece["columns"])
        case "mode":
            run.test_mode = piece["how"].strip()
        case "branch":
            value, label = ("".join((piece[part] or "").split()) for part in ("value", "label"))
            run.branches.append(
                Branch(
                    piece["bars"].count("|"), piece["operator"], value, label, _number(piece["weight"] or "0")
                )
            )
        case "figure" if piece["name"].startswith("Number"):
            run.leaves = int(_number(piece["count"]))
        case "figure":
            run.size = int(_number(piece["count"]))


def _figures(piece: re.Match[str]) -> dict[str, object]:
    """A piece of an evaluation, as fields of `Scores`."""
    if piece.lastgroup == "matrix":
        lines = re.findall(r"^([\d \t]+)\|", piece["cells"], re.MULTILINE)
        return {"matrix": [list(map(int, line.split())) for line in lines]}
    if piece.lastgroup == "figure":
        return {piece["name"].split()[0].lower(): _number(piece["count"])}
    if piece["kind"] == "C":
        return {"correct": _number(piece["hits"]), "percent": _number(piece["percent"])}
    return {"incorrect": _number(piece["hits"])}


def _mode(words: str) -> str:
    """`split 66% train, remainder test` is a split, though it names the others too."""
    return next(
        (HEADINGS[word] for word in ("split", "cross", "training", "test") if word in words.lower()), ""
    )


def _number(text: str) -> float:
    return float(text.replace(",", "."))
