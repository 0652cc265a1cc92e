# Between moves, the child has looked upset or away for a while, or no longer does.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string kind  # empty, upset, away
bool words
