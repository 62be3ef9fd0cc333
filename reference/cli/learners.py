"""The learners that ``reference evaluate`` knows, each with its own flags."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from reference.c45.options import FLAGS, Options
from reference.cli.common import add_bins_argument, names
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.evaluation.experiment import Learner
    from reference.textbook.selectors import Selector


class Entry(NamedTuple):
    summary: str
    add_flags: Callable[[ArgumentParser], None]
    make: Callable[[Namespace], "Learner"]


class _AsTyped(Action):
    """Keep the flags in the order and form given, because the output repeats them."""

    def __call__(self, _: ArgumentParser, options: Namespace, values: Any, flag: str | None = None) -> None:
        options.flags = [*options.flags, self.option_strings[0], *values]


def _add_j48_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("J48")
    for flag, (_, meaning, parse) in FLAGS.items():
        group.add_argument(
            flag,
            action=_AsTyped,
            nargs=1 if parse else 0,
            dest="flags",
            default=[],
            metavar="N",
            help=meaning,
        )


def _j48(options: Namespace) -> "Learner":
    chosen = Options.from_flags(options.flags)
    from reference.c45.learner import learn_j48

    return partial(learn_j48, options=chosen)


def add_selector_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("which feature to test")
    group.add_argument(
        "--order", type=names, metavar="A,B", help="the first of these that is left; no others are used"
    )
    group.add_argument(
        "--select", choices=["gain", "gain-ratio"], help="the one with the greatest score (gain)"
    )
    add_bins_argument(parser)


def selector(options: Namespace) -> "Selector":
    from reference.textbook import by_gain, by_gain_ratio, in_order

    if options.order is None:
        return by_gain_ratio if options.select == "gain-ratio" else by_gain
    if options.select:
        raise InputError("--order and --select are two ways to choose the feature. Give one of them.")
    return in_order


def _tree(options: Namespace) -> "Learner":
    from reference.textbook import learn_tree_model

    return partial(learn_tree_model, select=selector(options), features=options.order, bins=options.bins)


def _majority(_: Namespace) -> "Learner":
    from reference.evaluation.baseline import learn_majority

    return learn_majority


LEARNERS = {
    "j48": Entry("C4.5, as Weka's J48", _add_j48_flags, _j48),
    "tree": Entry("the textbook's unpruned tree", add_selector_flags, _tree),
    "majority": Entry("always the commonest class, as Weka's ZeroR", lambda parser: None, _majority),
}
