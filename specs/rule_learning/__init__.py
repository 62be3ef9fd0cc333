"""Rule learning: a notebook assignment."""
