# The mouth's motion for a sentence that starts to sound now. Empty when it is cut short.
# Generated from buddy_types/expression.py, which explains each field.

Stamp stamp
float64[] openness
float64 rate 25.0
