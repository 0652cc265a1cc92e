# The child has looked upset for a long time, or no longer does.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
bool active
