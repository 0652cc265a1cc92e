# What one stage has learned about a child.
# Generated from buddy_types/session.py, which explains each field.

string key
string data
