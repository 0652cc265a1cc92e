"""Physical bodies: one expression, many robots."""
