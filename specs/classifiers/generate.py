"""Writes `data/`: invented readings from pumps, some of which fail. Run it with another seed for a new class.

A pump fails when its temperature and vibration, together, are far from usual. No straight line separates those, and
the pressure, which has the largest numbers, says nothing.
"""

import random
import sys
from pathlib import Path

TRAIN, VALIDATION, HELD_OUT = 300, 100, 400
NOISE = 0.04
FEATURES = "id,temperature,vibration,pressure"


def tables(seed: int = 0) -> dict[str, str]:
    """Each file's text, by its name."""
    chance, readings, labels = random.Random(seed), [], []
    for number in range(TRAIN + VALIDATION + HELD_OUT):
        heat, shake, push = (4 * chance.random() - 2 for _ in range(3))
        fails = (heat**2 + shake**2 > 2.5) != (chance.random() < NOISE)
        readings.append(f"{number},{60 + 8 * heat:.1f},{0.5 + 0.1 * shake:.3f},{3000 + 400 * push:.0f}")
        labels.append(f"{number},{int(fails)}")
    train = [f"{row},{label[-1]}" for row, label in zip(readings[:TRAIN], labels, strict=False)]
    lines = {
        "train.csv": [f"{FEATURES},fails", *train],
        "unlabelled.csv": [FEATURES, *readings[TRAIN:]],
        "validation.csv": ["id,fails", *labels[TRAIN : TRAIN + VALIDATION]],
        "held_out.csv": ["id,fails", *labels[TRAIN + VALIDATION :]],
    }
    return {name: "\n".join([*its, ""]) for name, its in lines.items()}


if __name__ == "__main__":
    for name, text in tables(*map(int, sys.argv[1:2])).items():
        Path(__file__).with_name("data").joinpath(name).write_text(text, newline="\n")
