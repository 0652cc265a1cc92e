# The quick judgement of the child's move, on which the first reaction waits.
# Generated from buddy_types/analysis.py, which explains each field.

Stamp stamp
int64 game
int64 turn
float64 state
float64 start_state
float64 loss
string judgement  # good, inaccuracy, mistake, blunder
string best
int64[<=1] mate
