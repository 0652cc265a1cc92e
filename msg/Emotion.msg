# The buddy's state. Each Situation gets exactly one whose cause is child_move.
# Generated from buddy_types/empathy.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string cause  # start, child_move, robot_move, takeback, end, concern, decay
string sensation "neutral"
string name "neutral"
float64 intensity
float64 mood
Feeling[] feelings
string[<=1] manner  # warm, playful, calm
