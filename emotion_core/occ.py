"""The 22 emotion types of Ortony, Clore and Collins, The Cognitive Structure of Emotions."""

_PAIRS = (
    ("joy", "distress"),
    ("hope", "fear"),
    ("satisfaction", "fears_confirmed"),
    ("relief", "disappointment"),
    ("happy_for", "pity"),
    ("gloating", "resentment"),
    ("pride", "shame"),
    ("admiration", "reproach"),
    ("gratification", "remorse"),
    ("gratitude", "anger"),
    ("love", "hate"),
)

EMOTIONS = tuple(name for pair in _PAIRS for name in pair)
POSITIVE = frozenset(pleasant for pleasant, _ in _PAIRS)
NEGATIVE = frozenset(unpleasant for _, unpleasant in _PAIRS)
OPPOSITE = dict(_PAIRS) | {unpleasant: pleasant for pleasant, unpleasant in _PAIRS}
