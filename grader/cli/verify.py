"""`grader verify`."""
