# The probability that the child feels positive.
# Generated from buddy_types/face.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string purpose  # turn, after, stream
float64 p
bool face
float64 confidence
float64[<=1] from_face
float64 from_game 0.5
string gaze  # empty, robot, board, elsewhere
