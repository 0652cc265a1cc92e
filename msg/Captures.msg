# The pieces taken by the child's move, and by the robot's before it.
# Generated from buddy_types/game.py, which explains each field.

string[<=1] child
string[<=1] robot
