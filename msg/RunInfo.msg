# What a recording needs to be understood later.
# Generated from buddy_types/run.py, which explains each field.

Stamp stamp
int64 version
string release
string settings
string models
