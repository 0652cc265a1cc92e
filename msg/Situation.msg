# The game as the child sees it, just after their move.
# Generated from buddy_types/game.py, which explains each field.

Stamp stamp
int64 game
int64 turn
int64 ply
string move
string fen
float64 state
float64 evolution
Captures captures
float64 loss
string judgement "good"  # good, inaccuracy, mistake, blunder
int64[<=1] mate
bool final
