"""The policies by name."""

from behaviour.policies.policy import Policy
from behaviour.policies.ucb1 import Ucb1
from behaviour.policies.uniform import Uniform
from buddy_types import InputError

POLICIES = ("ucb1", "random", "pooled")


def create(name: str, seed: int = 0) -> Policy:
    """A new policy that knows no child yet."""
    if name == "ucb1":
        return Ucb1()
    if name == "random":
        return Uniform(seed)
    if name == "pooled":
        from behaviour.policies.pooled import Pooled  # only this one needs numpy

        return Pooled()
    raise InputError(f"unknown policy {name!r}: choose from {', '.join(POLICIES)}")
