# How a game ended.
# Generated from buddy_types/game.py, which explains each field.

string winner  # child, robot, draw, none
string reason
string text
bool on_time
int64 hints
