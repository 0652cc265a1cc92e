# The title and goal of each exercise in config/exercises/starter.yaml.
mate-back-rank: {title: "The back rank", goal: "Give checkmate in one move."}
mate-queen: {title: "King and queen together", goal: "Give checkmate in one move."}
mate-weak-square: {title: "The weak square", goal: "Give checkmate in one move."}
mate-knight: {title: "No room to move", goal: "Give checkmate in one move."}
mate-ladder: {title: "The rook ladder", goal: "Give checkmate in two moves."}
mate-two-rooks: {title: "Two rooks, one file", goal: "Give checkmate in two moves."}
free-bishop: {title: "Who guards that?", goal: "Take the piece that nobody guards."}
free-rook: {title: "The long diagonal", goal: "Take the piece that nobody guards."}
fork-knight: {title: "The knight's fork", goal: "Attack two pieces at once, and win one."}
fork-pawn: {title: "The pawn's fork", goal: "Attack two pieces at once, and win one."}
fork-queen: {title: "The queen's fork", goal: "Attack two pieces at once, and win one."}
pin-queen: {title: "Stuck in front of the king", goal: "Use a pin to win a piece."}
pin-pile-on: {title: "Attack it again", goal: "Use a pin to win a piece."}
skewer-rook: {title: "Through the king", goal: "Give check, and win the piece behind the king."}
skewer-bishop: {title: "The bishop's skewer", goal: "Give check, and win the piece behind the king."}
discovered-attack: {title: "Step aside", goal: "Uncover an attack, and win the queen."}
promote: {title: "Run, little pawn", goal: "Turn your pawn into a queen."}
no-stalemate: {title: "Leave me a move", goal: "Give checkmate, and watch out for stalemate."}
queen-ending: {title: "Checkmate with the queen", goal: "Give checkmate, and watch out for stalemate."}
rook-ending: {title: "Checkmate with the rook", goal: "Give checkmate, and watch out for stalemate."}
study: {title: "An even game", goal: "Play on from here, and try to get ahead."}
