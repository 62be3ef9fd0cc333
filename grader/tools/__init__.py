"""An author's tools: `grader new`, `grader verify` and `grader release`."""
