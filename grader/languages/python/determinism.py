"""Seeds every common source of chance. Each generator that is given no seed takes the next of a fixed sequence."""

import os
import random
import sys
from typing import Any

from grader.languages.python.import_hooks import when_imported

_seeds = random.Random()


def install() -> None:
    """In a child: make the fixed sequence stand in for the system's entropy."""
    seed = random.Random.seed

    def seed_or_next(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, _seeds.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed_or_next)  # noqa: B010
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=_seeds.randbytes)
    vars(os)["urandom"] = _seeds.randbytes  # For `uuid` and `secrets`.
    sys.modules["numpy.random"].bit_generator.randbits = _seeds.getrandbits
    when_imported("torch", _adapt_torch)
    when_imported("numba", _seed_numba)


def reseed() -> None:
    """Start every sequence again."""
    _seeds.seed("seeds")
    random.seed(0)
    sys.modules["numpy.random"].seed(0)
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        generator.manual_seed(0)
    _seed_numba(sys.modules.get("numba"))


def states() -> dict[str, object]:
    """The state of each generator, under the line of code that seeds it as `reseed` does."""
    _, keys, position, *_ = sys.modules["numpy.random"].get_state()
    found: dict[str, object] = {
        "# The code makes a generator with no seed, so it may give you another answer.": _seeds.getstate(),
        "import random; random.seed(0)": random.getstate(),
        "import numpy; numpy.random.seed(0)": (keys.tobytes(), position),
    }
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        found["import torch; torch.manual_seed(0)"] = generator.get_state().numpy().tobytes()
    return found


def _adapt_torch(torch: Any) -> None:
    torch.default_generator.manual_seed(0)
    torch.seed = torch.random.seed = lambda: torch.manual_seed(_seeds.getrandbits(63)).initial_seed()


def _seed_numba(numba: Any) -> None:
    """Compiled functions have generators of their own."""
    if helpers := getattr(numba, "_helperlib", None):
        for state in helpers.rnd_get_py_state_ptr(), helpers.rnd_get_np_state_ptr():
            helpers.rnd_seed(state, 0)
