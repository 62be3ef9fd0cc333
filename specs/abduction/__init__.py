"""Abduction over decision trees, in Prolog."""
