# A child as the store knows them when a game starts.
# Generated from buddy_types/session.py, which explains each field.

int64 games
Pull[] pulls
Note[] notes
