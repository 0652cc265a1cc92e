# A look back at a finished game.
# Generated from buddy_types/analysis.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string best_text
string best_fen
string best_move
string practise
string practise_text
string pgn
Missed[] missed
