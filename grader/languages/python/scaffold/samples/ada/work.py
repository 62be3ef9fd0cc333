def positives(numbers: list[int]) -> list[int]:
    return list(filter(lambda number: number >= 1, numbers))
