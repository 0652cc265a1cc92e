"""The three conditions of Leite et al. Each is a named set of settings that override the run's."""

# The buddy plays to win, uses no strategy, and says only what the game needs.
NEUTRAL = {"appraisal.rival": True, "empathy.enabled": False, "speech.plain": True}

RANDOM_EMPATHIC = {"empathy.policy": "random"}

# The run's own settings, whose `empathy.policy` is UCB1 by default.
ADAPTIVE_EMPATHIC: dict[str, object] = {}
