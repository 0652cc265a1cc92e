"""The graph: its wiring and messages, and what runs a stage live, after a crash and in replay."""
