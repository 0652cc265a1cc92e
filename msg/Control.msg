# The change in valence over one strategy's window, on a turn when no strategy was given.
# Generated from buddy_types/empathy.py, which explains each field.

string strategy
float64[<=1] change
float64 window
