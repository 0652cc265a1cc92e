# Asks for the valence now, in the game context of an earlier turn.
# Generated from buddy_types/face.py, which explains each field.

Stamp stamp
int64 game
int64 turn
