"""Assignments that come with ilp-grader, one package each."""
