# A stage's new note on the child, for the store.
# Generated from buddy_types/session.py, which explains each field.

Stamp stamp
int64 game
int64 turn
string key
string data
bool final
