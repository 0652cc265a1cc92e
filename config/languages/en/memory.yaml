# What the buddy says of the past. Each clause must be true of every episode that has its key.
when: {last_time: Last time, last_game: In our last game, earlier: In an earlier game}
yours: {pawn: your pawn, knight: your knight, bishop: your bishop, rook: your rook, queen: your queen}
mine: {pawn: my pawn, knight: my knight, bishop: my bishop, rook: my rook, queen: my queen}

# MOTIF.ROLE, then .taken if the buddy really took a piece, .mate if the game ended so, or .piece.
past:
  fork.found: you found a fork
  fork.missed: there was a fork to find
  fork.allowed: I had the chance of a fork
  fork.allowed.taken: a fork took {yours}
  pin.found: you found a pin
  pin.missed: there was a pin to find
  pin.allowed: I had the chance of a pin
  pin.allowed.taken: a pin cost you {yours}
  skewer.found: you found a skewer
  skewer.missed: there was a skewer to find
  skewer.allowed: I had the chance of a skewer
  skewer.allowed.taken: a skewer took {yours}
  discoveredAttack.found: you found a discovered attack
  discoveredAttack.missed: there was a discovered attack to find
  discoveredAttack.allowed: I had the chance of a discovered attack
  promotion.found: you promoted a pawn
  promotion.missed: you had the chance to promote a pawn
  promotion.allowed: I had the chance to promote a pawn
  hangingPiece.found.piece: you spotted {mine} and took it
  hangingPiece.missed: there was something to capture
  hangingPiece.allowed: one of your pieces was in danger
  hangingPiece.allowed.piece: "{yours} was in danger"
  hangingPiece.allowed.taken: I took {yours}
  mateIn1.found: you checkmated me
  mateIn1.missed: there was a checkmate to find
  mateIn1.allowed: your king was in danger
  mateIn1.allowed.mate: I checkmated your king
  stalemate.allowed: there was a stalemate to watch out for
  capture.found.piece: you captured {mine}

visit:
  child: you won
  draw: we drew
  exercise: we worked on an exercise
  mated: you played right to the end
  stopped: we stopped before the end
  begun: we made a start
  played: we played together

# What the child has just found.
now:
  fork: you found a fork
  pin: you found a pin
  skewer: you found a skewer
  discoveredAttack: you found a discovered attack
  promotion: you promoted a pawn
  hangingPiece: you spotted a capture
  mateIn1: you found checkmate
  capture: you captured a strong piece

greeting:
  proud:
    - "{when} {past}. I remember that!"
    - "{when} {past}. That was well played!"
  plain:
    - "{when} {past}. Here comes a new one!"
    - "{when} {past}. Let's see what happens now!"

recall:
  slip_then_find:
    - "{when} {past}. This time {now}!"
    - "{when} {past}. Now {now}. You're learning!"
  find_then_find:
    - "{when} {past}. Now {now} again!"
    - "{when} {past}. And now {now}!"
  find_then_slip:
    - "Everyone misses things. {when} {past}. You have a good eye."
    - "That one was easy to miss. {when} {past}. You can do it again."
  slip_then_slip:
    - "These are tricky. {when} {past}. It gets easier with practice."
    - "We've seen this before. {when} {past}. Everyone needs a few tries."
