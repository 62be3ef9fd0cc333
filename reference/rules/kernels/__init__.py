"""The compiled loops that count examples. They know no heuristic and make no choice."""
