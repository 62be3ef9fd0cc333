"""Runs submissions, judges their answers, and adds up their marks."""
