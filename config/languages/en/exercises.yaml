# The title and goal of each exercise in config/exercises/starter.yaml, and then the words of all puzzles.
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
no-stalemate: {title: "Leave me a move", goal: "Give checkmate in two moves, and watch out for stalemate."}
queen-ending: {title: "Checkmate with the queen", goal: "Give checkmate, and watch out for stalemate."}
rook-ending: {title: "Checkmate with the rook", goal: "Give checkmate, and watch out for stalemate."}
study: {title: "An even game", goal: "Play on from here, and try to get ahead."}

titles:  # of mined puzzles, by theme
  mateIn1: "Mate in one"
  mateIn2: "Mate in two"
  mateIn3: "Mate in three"
  hangingPiece: "A free piece"
  fork: "A fork"
  pin: "A pin"
  skewer: "A skewer"
  discoveredAttack: "A hidden attack"
  promotion: "A pawn runs"
goals:  # by theme; those of mates are in coach.yaml
  hangingPiece: "Take the piece that nobody guards."
  fork: "Attack two pieces at once, and win one."
  pin: "Use a pin to win a piece."
  skewer: "Make one piece move, and win the piece behind it."
  discoveredAttack: "Move one piece out of the way, so that another can attack."
  promotion: "Get your pawn to the far side."
  own: "This is from your own game."
results:  # none may give the solution away, since the child can try again
  mate: "Checkmate! You solved it."
  solved: "That is the move. You solved it!"
  hangingPiece: "Nobody guarded that piece. You solved it!"
  fork: "Your fork won a piece. You solved it!"
  pin: "Your pin worked. You solved it!"
  skewer: "You won the piece behind. You solved it!"
  another: "You found another way, and it is just as good. You solved it!"
  no_check: "That move does not give check, so it is not checkmate."
  only_check: "That is check, but I can still get out of it."
  slower: "That can still win, but there is a faster checkmate."
  no_mate: "After that move, I can hold off the checkmate."
  allows_mate: "After that move, I have a way to checkmate you."
  hangs: "After that move, I can take {piece.your}."
  good: "You are still doing well, but there is an even better move."
  stronger: "There is a stronger move here."
  other: "That is not the move that this puzzle is about."
  stalemate: "That is stalemate, a draw. I cannot move, but I am not in check."
  draw: "Now the game can only be a draw."
  mated: "This time the checkmate is mine."
  given_up: "That one was hard. We can try it again later."
