# The child's move. Its game and turn are those of the position that it answers.
# Generated from buddy_types/game.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string uci
