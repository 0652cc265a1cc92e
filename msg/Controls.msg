# What came of giving no strategy. Each Act that was due and has none gets exactly one.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
Control[] controls
