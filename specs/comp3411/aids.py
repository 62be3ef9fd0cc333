"""The box on the marking page in which a drawn tree is typed and judged."""

from reference.errors import InputError
from reference.trees import to_svg

from .reading.answers import read, verdict
from .report.typed_trees import find_trees


def judge_a_tree(typed: str) -> str | tuple[str, str]:
    """Type the tree a branch a line, top to bottom: `Length = long: skips`, then `Length = short`, and so on."""
    written = next(iter(find_trees(typed)), typed)
    try:
        return verdict(written), to_svg(read(written))
    except InputError:
        return verdict(written)


AIDS = {"Q1.1": judge_a_tree}
