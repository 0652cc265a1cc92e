"""The intensities of FLAME's Table 2, unscaled. Expectation is 0 to 1, and desirability -1 to 1."""

import math

from emotion_core.checks import within


def joy(expectation: float, desirability: float, *, printed: bool = False) -> float:
    """Joy, and hope. As printed, both fall as desirability rises; by default they rise with it."""
    expected = math.sqrt(within("expectation", expectation, 0, 1))
    return 1.7 * expected + (-0.7 if printed else 0.7) * within("desirability", desirability, -1, 1)


def distress(expectation: float, desirability: float) -> float:
    """Distress (the paper's sadness), and fear."""
    return 2 * within("expectation", expectation, 0, 1) ** 2 - within("desirability", desirability, -1, 1)


def disappointment(hope: float, desirability: float) -> float:
    """When a hoped-for event does not come."""
    return within("hope", hope) * within("desirability", desirability, -1, 1)


def relief(fear: float, desirability: float, *, printed: bool = False) -> float:
    """When a feared event does not come. As printed it is negative, as that event's desirability is."""
    desirability = within("desirability", desirability, -1, 1)
    return within("fear", fear) * (desirability if printed else abs(desirability))


hope = joy
fear = distress
