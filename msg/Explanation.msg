# Why a move was bad, or good, with its proof.
# Generated from buddy_types/analysis.py, which explains each field.

string kind
string text
string[] line
string[<=1] piece
string[<=1] square
