# One active emotion.
# Generated from buddy_types/empathy.py, which explains each field.

string name
float64 intensity
string why
