"""J48's options, and the flags that Weka gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple

from reference.errors import InputError, suggest


class Flag(NamedTuple):
    field: str
    help: str
    parse: Callable[[str], float] | None = None  # None for a switch, which turns the default round


FLAGS = {
    "-C": Flag("confidence", "pruning confidence; smaller prunes more (0.25)", float),
    "-M": Flag("min_leaf", "weight that at least two branches of a test must get (2)", int),
    "-U": Flag("prune", "do not prune"),
    "-O": Flag("collapse", "keep subtrees that correct no training error"),
    "-S": Flag("subtree_raising", "do not raise subtrees"),
    "-B": Flag("binary_splits", "test one label against the rest"),
    "-J": Flag("mdl_correction", "no MDL penalty on numeric tests"),
    "-A": Flag("laplace", "Laplace smoothing of probabilities"),
    "-R": Flag("reduced_error_pruning", "prune on held-out rows"),
    "-N": Flag("pruning_folds", "with -R, hold out one fold in this many (3)", int),
    "-Q": Flag("seed", "with -R, the seed that shuffles the growing rows (1)", int),
    "-doNotMakeSplitPointActualValue": Flag("actual_split_points", "leave thresholds at midpoints"),
    "-L": Flag("", "accepted and ignored: in Weka it only keeps the training rows in memory"),
}


@dataclass(frozen=True)
class Options:
    """The defaults are Weka's. ``FLAGS`` says what each one means."""

    confidence: float = 0.25
    min_leaf: int = 2
    prune: bool = True
    collapse: bool = True
    subtree_raising: bool = True
    binary_splits: bool = False
    mdl_correction: bool = True
    laplace: bool = False
    reduced_error_pruning: bool = False
    pruning_folds: int = 3
    seed: int = 1
    actual_split_points: bool = True

    def __post_init__(self) -> None:
        if not (isinstance(self.confidence, Real) and 0 < self.confidence < 1):
            raise InputError(f"The confidence (-C) must lie between 0 and 1, not {self.confidence!r}.")
        for flag, least in (("-M", 0), ("-N", 2), ("-Q", -(2**63))):
            name = FLAGS[flag].field
            if not (isinstance(value := getattr(self, name), Integral) and least <= int(value) < 2**63):
                bound = f" from {least} up" if least >= 0 else ""
                raise InputError(f"{name} ({flag}) must be a whole number{bound}, not {value!r}.")
        held_out = self.reduced_error_pruning
        if not self.prune and (held_out or not self.subtree_raising):
            raise InputError("An unpruned tree (-U) has no way of pruning (-R, -S). Drop one of them.")
        if self.confidence != 0.25 and (held_out or not self.prune):
            raise InputError("The confidence (-C) has no effect with -U or -R. Drop one of them.")
        if not held_out and (self.pruning_folds != 3 or self.seed != 1):
            raise InputError("pruning_folds (-N) and seed (-Q) belong to reduced-error pruning. Add -R.")

    @classmethod
    def from_flags(cls, flags: str | Sequence[str]) -> "Options":
        """Read Weka's flags.

        >>> Options.from_flags("-C 0.1 -B") == Options(confidence=0.1, binary_splits=True)
        True
        """
        words = iter(flags.split() if isinstance(flags, str) else flags)
        chosen: dict[str, Any] = {}
        for word in words:
            if word not in FLAGS:
                raise InputError(f"J48 has no flag {word!r}. {suggest(word, FLAGS)}")
            field, _, parse = FLAGS[word]
            if parse:
                text = next(words, "")
                try:
                    chosen[field] = parse(text)
                except ValueError:
                    kind = "a whole number" if parse is int else "a number"
                    raise InputError(f"{word} needs {kind} after it, not {text!r}.") from None
            elif field:
                chosen[field] = not getattr(cls, field)
        return cls(**chosen)
