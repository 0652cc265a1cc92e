# Words for the child, and what to show on the board with them.
# Generated from buddy_types/expression.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string kind
string text
string fen
string[] line
string[] squares
bool closes_turn
