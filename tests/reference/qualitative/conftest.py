import pytest

from reference.qualitative.qde import state
from reference.qualitative.qde.systems import U_TUBE


@pytest.fixture(scope="session")
def legal():
    """The six states of the U-tube whose only landmark is 0. The first three are a behaviour."""
    texts = [
        "+/dec 0/inc +/dec -/inc",
        "+/dec +/inc +/dec -/inc",
        "+/std +/std 0/std 0/std",
        "0/inc +/dec -/inc +/dec",
        "+/inc +/dec -/inc +/dec",
        "0/std 0/std 0/std 0/std",
    ]
    return tuple(state(U_TUBE.model.observed, text) for text in texts)
