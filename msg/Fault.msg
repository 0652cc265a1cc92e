# In a recorded run, a plug-in failed and the game went on without it.
# Generated from buddy_types/run.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string text
