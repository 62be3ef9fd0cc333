"""The checks that students get."""

from .adult.public import CHECKS as ADULT
from .duce.public import CHECKS as DUCE
from .reading.public import CHECKS as READING
from .report.public import CHECKS as REPORT

CHECKS = [*READING, *ADULT, *REPORT, *DUCE]
