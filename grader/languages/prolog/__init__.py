"""Runs Prolog files in SWI-Prolog, through pyswip."""
