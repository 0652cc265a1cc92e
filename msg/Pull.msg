# One use of a strategy, and what came of it.
# Generated from buddy_types/session.py, which explains each field.

string child
string context
string strategy
float64 reward
float64 before
