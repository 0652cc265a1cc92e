# The whole state of the game, sent after every change.
# Generated from buddy_types/game.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string status  # child, judging, offer, robot, over
string change  # start, child_move, robot_move, offer, takeback, declined, draw_refused, stop, resume, end
string side "white"  # white, black
string start_fen "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
string[] moves
string fen "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
string[<=1] captured
bool gift
string offer  # empty, takeback, draw
bool paused
float64[<=1] seconds_left
Outcome[<=1] outcome
string comment
