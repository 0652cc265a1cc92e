# The order in which a stage took its inputs: one entry of each array for each input.
# Generated from buddy_types/run.py, which explains each field.

Stamp stamp
string stage
int64 first
string[] topics
string[] sources
int64[] seqs
float64[] times
