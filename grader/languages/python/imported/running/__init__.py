"""The sandbox's side of imported tests, which share a process with the student's code."""
