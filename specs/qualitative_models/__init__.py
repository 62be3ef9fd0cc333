"""Qualitative constraints in Prolog, and QUIN in Python."""
