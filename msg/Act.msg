# The decision on a turn. Each Situation gets exactly one.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string[<=1] strategy
string context
float64 valence 0.5
bool face
bool upset
string[] available
float64[] probabilities
bool overridden
bool takeback
bool due
bool withheld
float64 withhold
float64 window
