"""An example plug-in for Chess Buddy. docs/extending.md explains it."""

CALM = {"empathy.strategies": "breathe,encourage,suggest", "empathy.policy": "thompson"}
