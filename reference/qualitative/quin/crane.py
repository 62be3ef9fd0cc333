"""Reverse engineering a controller: a crane's trolley must carry a hanging load to a goal, and leave it still.

After Šuc and Bratko's crane. Their traces are not public, so these are simulated, under a controller of ours
that has the strategy that they found: speed up, and then slow down while following the swinging load.
"""

import numpy as np
from scipy.integrate import solve_ivp

from reference.data.dataset import Floats

GOAL, SLOWING = 60.0, 20.0  # metres
ROPE, GRAVITY, LAG = 10.0, 9.81, 0.3  # metres, m/s², and the seconds in which the motor follows an order
SECONDS, SAMPLES = 65.0, 500


def controller(x: Floats, angle: Floats) -> Floats:
    """The velocity to order, from the trolley's position and the rope's angle (positive if the load is ahead)."""
    speeding = 0.5 + 0.1 * x
    slowing = 2.5 * (GOAL - x) / (GOAL - SLOWING) + 2.0 * angle
    return np.where(x <= SLOWING, speeding, slowing)


def motion(_: float, state: Floats) -> list[Floats]:
    x, velocity, angle, swing = state
    acceleration = (controller(x, angle) - velocity) / LAG
    return [velocity, acceleration, swing, -(GRAVITY * np.sin(angle) + acceleration * np.cos(angle)) / ROPE]


def traces(runs: int = 6, noise: float = 0.01, seed: int = 0) -> dict[str, Floats]:
    """A log of some runs, each from its own start and swing. ``noise`` is on the ordered velocity, in m/s."""
    random, times = np.random.default_rng(seed), np.linspace(0, SECONDS, SAMPLES)
    starts = random.uniform([0, 0, -0.2, 0], [3, 0, 0.2, 0], (runs, 4))
    x, _, angle, swing = np.hstack(
        [solve_ivp(motion, (0, SECONDS), start, t_eval=times, rtol=1e-6).y for start in starts]
    )
    ordered = controller(x, angle) + random.normal(0, noise, len(x))
    return {"x": x, "angle": angle, "swing": swing, "velocity": ordered}
