espeak: pt+f3
piper: pt_PT-tugão-medium
files: {a: á, e: é} # both are also words, which do not sound like the letters' names
