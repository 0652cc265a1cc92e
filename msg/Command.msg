# Anything else that the child or the operator asks for.
# Generated from buddy_types/game.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string name  # accept, decline, resign, draw, hint, takeback, stop, resume, end, override, mark, calibrate
string value
