"""Small edits of programs. They make the mutants of a model solution, and the repairs of a wrong answer."""
