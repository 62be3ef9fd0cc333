"""Q1.1: trees for the reading table, under fixed orders of its features."""
