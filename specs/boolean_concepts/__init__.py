"""Boolean mappings, patterns, decomposition, tabu search and the 5x2cv tests, in a notebook."""
