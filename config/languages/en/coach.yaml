# The coach's sentences. The buddy is the child's opponent, so "I" and "my" are the other side.
# {mover} goes from {origin} to {to}. {piece} on {square} is the one at stake, and {other} a second target.
# "My rook on d1" is where it stands, so a move always says "to".
# A piece is written with .your, .my or .a; {n} counts moves.
pieces:
  pawn: {your: your pawn, my: my pawn, a: a pawn}
  knight: {your: your knight, my: my knight, a: a knight}
  bishop: {your: your bishop, my: my bishop, a: a bishop}
  rook: {your: your rook, my: my rook, a: a rook}
  queen: {your: your queen, my: my queen, a: a queen}
  king: {your: your king, my: my king, a: a king}
sentences:
  why.allows_mate_in_1:
    - "Watch your king! Now {mover.my} can go to {to}, and that is checkmate."
    - "That move lets me give checkmate by moving {mover.my} to {to}."
  why.allows_mate:
    - "Your king is in danger. I can give checkmate in {n} moves, if I move {mover.my} to {to}."
  why.missed_mate_in_1:
    - "You had checkmate! {mover.your} could go to {to}."
    - "Moving {mover.your} to {to} was checkmate."
  why.missed_mate:
    - "You had checkmate in {n} moves. It starts by moving {mover.your} to {to}."
  why.stalemate:
    - "That is stalemate: I am not in check and I have no move, so it is a draw. Leave me a move next time."
  why.hangs_piece:
    - "Now {mover.my} can take {piece.your} on {square}."
    - "{piece.your} on {square} is not safe. {mover.my} can take it."
    - "Look at {piece.your} on {square}. I can take it with {mover.my}."
  why.hangs_piece_for_less:
    - "Now {mover.my} can take {piece.your} on {square}, and you get less in return."
    - "I can take {piece.your} on {square} with {mover.my}. That trade is better for me."
  why.missed_capture:
    - "You could have taken {piece.my} on {square} with {mover.your}."
    - "{piece.my} on {square} was there to be won. {mover.your} could take it."
  why.allows_fork:
    - "Now {mover.my} can go to {to} and attack {other.your} and {piece.your} at once. That is a fork."
  why.allows_pin:
    - "After {mover.my} goes to {to}, {piece.your} on {square} is pinned to {other.your}, and I can win it."
  why.allows_skewer:
    - "{mover.my} can go to {to} and attack {other.your}. When that moves away, I take {piece.your} behind it. That is a skewer."
  why.allows_discovered_attack:
    - "When {mover.my} goes to {to}, it uncovers an attack, and I can win {piece.your} on {square}."
  why.allows_promotion:
    - "Now my pawn can reach {to} and promote."
  why.missed_fork:
    - "You had a fork! On {to}, {mover.your} would attack {other.my} and {piece.my} at once."
  why.missed_pin:
    - "By moving {mover.your} to {to}, you could win {piece.my}, which would be pinned to {other.my}."
  why.missed_skewer:
    - "You had a skewer! On {to}, {mover.your} would chase {other.my} away and win {piece.my} behind it."
  why.missed_discovered_attack:
    - "Moving {mover.your} to {to} would uncover an attack, and win {piece.my} on {square}."
  why.missed_promotion:
    - "Your pawn could have gone to {to} and promoted."
  why.loses_material:
    - "Now {mover.my} can go to {to}, and that can cost you {piece.a}."
  why.loses_material_for_less:
    - "Now {mover.my} can go to {to}. That can cost you {piece.a}, with less in return."
  why.loses_pawn:
    - "Now {mover.my} can go to {to}, and that can cost you a pawn."
  why.loses_pawn_at_once:
    - "Now {mover.my} can win your pawn by taking on {to}."
  why.missed_material:
    - "There was a way to win {piece.a}. It starts by moving {mover.your} to {to}."
  why.missed_material_for_less:
    - "By moving {mover.your} to {to} first, you could win {piece.a} and give less in return."
  why.missed_pawn:
    - "There was a way to win a pawn. It starts by moving {mover.your} to {to}."
  why.missed_pawn_at_once:
    - "{mover.your} could win a pawn by taking on {to}."

  praise.checkmate: ["Checkmate! My king has nowhere to go.", "That is checkmate. Well found!"]
  praise.forces_mate: ["Strong move! You have a checkmate coming, if you can find it.", "Well seen. My king is in real trouble now."]
  praise.fork: ["A fork! You attack {other.my} and {piece.my} at once."]
  praise.pin: ["Clever! {piece.my} is pinned to {other.my}."]
  praise.skewer: ["A skewer! If {other.my} moves away, {piece.my} is right behind."]
  praise.discovered_attack: ["A discovered attack! You moved one piece and opened the way for another."]
  praise.promotion: ["Your pawn made it all the way. Well done!"]
  praise.wins_piece:
    - "Well spotted! You won {piece.my}."
    - "Good eyes. You saw that you could take {piece.my}."
    - "You took {piece.my}, and that was a good deal for you."
  praise.stops_mate: ["I was threatening checkmate, and you stopped it!"]
  praise.saves_piece: ["Good, you moved {piece.your} out of danger.", "I was after {piece.your}, and you got away!"]
  praise.castles: ["You castled. That is a good way to look after your king."]

  idea.mateIn1: ["You can give checkmate in one move!", "Look at my king. There is a checkmate right now."]
  idea.mate: ["You can force checkmate in {n} moves. Look at my king."]
  idea.hangingPiece: ["One of my pieces is not protected.", "Can you find a piece of mine that nobody guards?"]
  idea.fork: ["Look for a fork: one piece that attacks two of mine."]
  idea.pin: ["Look for a pin: a piece of mine that shields a bigger one."]
  idea.skewer: ["Look for a skewer: two of my pieces on one line."]
  idea.discoveredAttack: ["Move one piece, and open the way for another."]
  idea.promotion: ["Think about getting a pawn to the far side."]
  idea.combination: ["There is a trick that takes a few moves. Look at every check, capture and threat."]
  idea.in_check: ["You are in check. Look at each way out."]
  idea.win_material: ["Look at what you can take."]
  idea.capture: ["Think about a capture."]
  idea.in_danger: ["One of your pieces is in danger."]
  idea.castle: ["Think about making your king safer."]
  idea.check: ["Look for a check."]
  idea.develop: ["Bring a new piece into the game."]
  idea.quiet: ["The best move here is not a capture. Look for a useful square."]
  step.piece: ["Look at {mover.your} on {origin}.", "The piece to move is {mover.your} on {origin}."]
  step.move: ["Move {mover.your} from {origin} to {to}."]
  step.take: ["Take on {to} with {mover.your} from {origin}."]
  step.castle: ["Castle: move your king to {to}."]
  step.promote: ["Move your pawn from {origin} to {to}, and make it {piece.a}."]
  step.over: ["The game is over, so there is no move to make."]

  best.checkmate: ["Your best moment was the checkmate on move {n}."]
  best.forces_mate: ["Your best moment was move {n}, which set up a checkmate."]
  best.fork: ["Your best moment was the fork on move {n}."]
  best.pin: ["Your best moment was using a pin on move {n}."]
  best.skewer: ["Your best moment was the skewer on move {n}."]
  best.discovered_attack: ["Your best moment was the discovered attack on move {n}."]
  best.promotion: ["Your best moment was promoting your pawn on move {n}."]
  best.wins_piece: ["Your best moment was winning {piece.my} on move {n}."]
  best.stops_mate: ["Your best moment was stopping my checkmate on move {n}."]
  best.saves_piece: ["Your best moment was saving {piece.your} on move {n}."]
  best.castles: ["I liked how you castled on move {n}."]
  practise.mateIn1: ["One thing to practise: look at every check, yours and mine, before you move."]
  practise.stalemate: ["One thing to practise: when you are winning, make sure that I still have a move."]
  practise.hangingPiece: ["One thing to practise: before each move, ask which pieces can be taken."]
  practise.fork: ["One thing to practise: forks, where one piece attacks two."]
  practise.pin: ["One thing to practise: pins, where a piece shields a bigger one."]
  practise.skewer: ["One thing to practise: skewers, where two pieces stand on one line."]
  practise.discoveredAttack: ["One thing to practise: attacks that appear when a piece steps aside."]
  practise.promotion: ["One thing to practise: watch the pawns that are close to promoting."]

  goal.mate: ["Give checkmate."]
  goal.mateIn1: ["Give checkmate in one move."]
  goal.mateInN: ["Give checkmate in {n} moves."]
  goal.best: ["Find the best move."]
  goal.play: ["Play this position as well as you can."]
