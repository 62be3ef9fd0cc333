"""Packs an assignment for students, for a GitHub template, or for Gradescope.

A release is built in memory, as its files' contents by path, so that a refusal leaves nothing half written.
"""
