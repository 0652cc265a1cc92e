"""Bandit policies that learn which strategy helps a child."""

from behaviour.policies.catalogue import POLICIES, create
from behaviour.policies.policy import CONTEXTS, Policy

__all__ = ["CONTEXTS", "POLICIES", "Policy", "create"]
