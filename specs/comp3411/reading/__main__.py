"""Judges a tree that a marker types in: `python -m specs.comp3411.reading`."""

import sys

from ..report.typed_trees import find_trees
from .answers import verdict

if sys.stdin.isatty():
    print("Type the tree a branch a line, as in `Length = long: skips`. End with Ctrl-D.", file=sys.stderr)
typed = sys.stdin.read()
for tree in find_trees(typed) or [typed]:
    print(verdict(tree))
