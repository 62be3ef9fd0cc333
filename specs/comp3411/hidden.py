"""The checks that students never get."""

from .adult.hidden import CHECKS as ADULT
from .duce.hidden import CHECKS as DUCE
from .reading.hidden import CHECKS as READING
from .report.hidden import CHECKS as REPORT

CHECKS = [*READING, *ADULT, *REPORT, *DUCE]
