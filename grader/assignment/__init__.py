"""Finds and loads an assignment: its settings, its checks and its locked cases."""
