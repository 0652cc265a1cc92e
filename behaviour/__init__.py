"""From chess events to feelings, strategies, words and faces."""
