"""Reads the text of a PDF, inside the sandbox."""
