# What a puzzle's author says of a move, right or wrong.
# Generated from buddy_types/session.py, which explains each field.

string[] moves
string text
