# All that a stage needs to begin a game.
# Generated from buddy_types/session.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string uid
Setup setup
string[] moves
Profile profile
int64 seed
string language "en"
string date
bool paused
