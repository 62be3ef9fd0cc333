"""A runtime that runs nothing, for finding out what a machine can confine."""


def prepare(setup: object) -> None:
    """There is nothing to load."""
