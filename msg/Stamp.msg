# Who sent a message, and when. The graph fills it in; stages leave it alone.
# Generated from buddy_types/message.py, which explains each field.

string source
int64 seq
float64 t
