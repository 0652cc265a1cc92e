"""Puzzles: finding, naming, grading and choosing them. Internal."""
