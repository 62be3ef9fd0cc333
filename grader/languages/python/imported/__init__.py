"""Imported Python tests: `formats` reads them, and `running` runs them in the sandbox."""
