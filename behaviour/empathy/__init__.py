"""When to help the child, with which strategy, and what came of it."""
