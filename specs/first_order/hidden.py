"""The checks that students never get."""

from . import learning, operators

CHECKS = [*operators.CHECKS, *learning.CHECKS]
