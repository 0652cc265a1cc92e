# How a physical board differs from the game.
# Generated from buddy_types/game.py, which explains each field.

Stamp stamp
string kind  # ok, robot_move, setup, illegal, mismatch, disconnected
string[] squares
string[] wanted
