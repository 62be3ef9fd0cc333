"""Duce's operators on many rules, and its best-first search, in Python."""
