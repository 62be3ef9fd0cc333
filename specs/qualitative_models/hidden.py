"""The checks that students never get."""

from .hidden_qde import CHECKS as PART_1
from .hidden_quin import CHECKS as PART_2

CHECKS = [*PART_1, *PART_2]
