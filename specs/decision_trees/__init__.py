"""Entropy, information gain and two decision-tree learners, in a notebook or a Python file."""
