"""Reverse engineering a controller: a crane's trolley must carry a hanging load to a goal, and leave it still.

After Šuc and Bratko's crane. Their traces are not public, so these are simulated, under two operators of ours.
The cautious one has the strategy that they found: speed up, and then slow down while following the swinging load.
"""

from collections.abc import Callable

import numpy as np
from scipy.integrate import solve_ivp

from reference.data.dataset import Floats
from reference.names import match

GOAL, SLOWING, BRAKING = 60.0, 20.0, 40.0  # metres
ROPE, GRAVITY, LAG = 10.0, 9.81, 0.3  # metres, m/s², and the seconds in which the motor follows an order
SAMPLES = 500


def cautious(x: Floats, angle: Floats) -> Floats:
    """The velocity to order, from the trolley's position and the rope's angle (positive if the load is ahead)."""
    speeding = 0.5 + 0.1 * x
    slowing = 2.5 * (GOAL - x) / (GOAL - SLOWING) + 2.0 * angle
    return np.where(x <= SLOWING, speeding, slowing)


def bold(x: Floats, angle: Floats) -> Floats:
    """Calms the swing while speeding up, so as to go faster for longer, and then brakes without heeding the load."""
    speeding = 1.0 + 0.075 * x + 3.0 * angle
    braking = 4.0 * (GOAL - x) / (GOAL - BRAKING)
    return np.where(x <= BRAKING, speeding, braking)


OPERATORS: dict[str, tuple[Callable[[Floats, Floats], Floats], float]] = {
    "cautious": (cautious, 65.0),
    "bold": (bold, 35.0),
}
"""Each one's controller, and the seconds that a run takes."""


def traces(
    runs: int = 6, noise: float = 0.01, seed: int = 0, operator: str = "cautious"
) -> dict[str, Floats]:
    """A log of some runs, each from its own start and swing. ``noise`` is on the ordered velocity, in m/s."""
    controller, seconds = OPERATORS[match(operator, list(OPERATORS), "operator")]

    def motion(_: float, state: Floats) -> list[Floats]:
        x, velocity, angle, swing = state
        push = (controller(x, angle) - velocity) / LAG
        return [velocity, push, swing, -(GRAVITY * np.sin(angle) + push * np.cos(angle)) / ROPE]

    random, times = np.random.default_rng(seed), np.linspace(0, seconds, SAMPLES)
    starts = random.uniform([0, 0, -0.2, 0], [3, 0, 0.2, 0], (runs, 4))
    x, _, angle, swing = np.hstack(
        [solve_ivp(motion, (0, seconds), start, t_eval=times, rtol=1e-6).y for start in starts]
    )
    ordered = controller(x, angle) + random.normal(0, noise, len(x))
    return {"x": x, "angle": angle, "swing": swing, "velocity": ordered}
