def positives(numbers: list[int]) -> list[int]:
    """Q1: the numbers that are above zero, in their order."""
    raise NotImplementedError
