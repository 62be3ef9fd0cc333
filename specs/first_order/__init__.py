"""First-order ILP: the operators, a theory, and a task for a learner."""
