# How this language is spoken aloud.
espeak: en-us+f3 # a voice from `espeak-ng --voices`
piper: en_US-ljspeech-medium # suggested when no Piper voice is at hand
files: {} # the board's files that a speech engine would mispronounce, each with a spelling that it says right
