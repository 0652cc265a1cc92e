# The game is over and its last turn is reported.
# Generated from buddy_types/run.py, which explains each field.

Stamp stamp
int64 game
int64 turn
