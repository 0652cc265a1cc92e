# What came of a strategy. Each Act that has a strategy gets exactly one.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string strategy
string context
float64 before
float64[<=1] reward
bool cut
bool taught
