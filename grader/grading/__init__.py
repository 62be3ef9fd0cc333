"""Marks an attempt: runs it, judges its answers, and adds up its marks. Start at `engine.grade_one`."""
