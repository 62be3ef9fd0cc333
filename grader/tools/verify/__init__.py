"""Validates an assignment. `claims` tries each claim in turn, and the other modules hold one kind each."""
