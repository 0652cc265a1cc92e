# A pose to move to and hold. While a run lives, one comes at least every five seconds.
# Generated from buddy_types/expression.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string cause  # reaction, emotion, idle, rest
string name
Pose pose
float64 seconds 0.3
bool blink
