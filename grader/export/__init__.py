"""Takes marks out of the gradebook, in the form that a course system reads."""

from typing import Literal

System = Literal["canvas", "moodle", "blackboard", "gradescope", "json"]
