"""Runs code away from the grader: in a sandbox, on this machine's cores, or on a cluster."""
