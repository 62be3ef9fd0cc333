"""The compiled loops beneath ``reference.boolean``.

``cells`` and ``search`` serve IDEAL, ``blocks`` serves Simple-Greedy, and ``bitsets`` and ``tabu`` serve
the learners of patterns.
"""
