def positives(numbers: list[int]) -> list[int]:
    return [number for number in numbers if number > 0]
