"""Takes marks out of the gradebook, in the form that a course system reads."""
