"""Runs a job in a confined child of a fork server, and stops it at its limits.

`client` runs in the grader. `server`, and the modules that confine, run in the fork server.
"""
