"""The event information that the neural model is given."""

import math

from behaviour.appraisal import outlook
from behaviour.appraisal.events import MOVES, details, event_name, standing
from behaviour.appraisal.model import GameEvent
from emotion_core.flame import Patterns

# Each feature's lowest and highest value.
FEATURES = {
    "rivalry": (0, 1),
    "concern": (0, 1),
    "state": (-1, 1),
    "evolution": (-2, 2),
    "loss": (0, 2),
    "piece": (0, 1),
    "expected": (0, 1),
    "promise": (0, 1),
    "risk": (0, 1),
    "lost": (0, 1),
    "won": (0, 1),
    "losing": (0, 1),
    "mated": (0, 1),
    "mating": (0, 1),
    "upset": (0, 1),
    "drift": (-1, 1),
    "reprieve": (0, 1),
    "letdown": (0, 1),
}
_LARGE_DRIFT = 4.0  # pawns


def describe(event: GameEvent, patterns: Patterns) -> dict[str, float]:
    """An event's features. Also records a move in `patterns`, the model of the child's move sequences."""
    name, likely = event_name(event), patterns.predict()
    features = standing(event) | details(event)
    features["expected"] = likely.get(name, 0.0)
    features["promise"] = likely.get("strong_move", 0.0)
    features["risk"] = max(likely.get("mistake", 0.0), likely.get("blunder", 0.0))
    moved, side = event.situation if event.kind == "child_move" else None, outlook.side(event)
    features["mating"] = float(side * features["state"] >= 1)
    features["drift"] = math.tanh(side * outlook.pawns_gained(moved) / _LARGE_DRIFT) if moved else 0.0
    features["letdown"] = float(outlook.reopened(event) < 0)
    if name in MOVES:
        patterns.observe(name)
    elif event.kind in ("start", "end"):
        patterns.restart()
    return {name: features[name] for name in FEATURES}
