# A chance that the child missed.
# Generated from buddy_types/analysis.py, which explains each field.

string fen
string[] line
string theme
