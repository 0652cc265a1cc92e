"""The voice: words to sound, and sound to lips."""
