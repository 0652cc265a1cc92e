# The starter set, composed for Chess Buddy; the tests check each one with Stockfish.
# The child has the side to move. Titles and goals are in each language's exercises.yaml.
- id: mate-back-rank
  fen: 6k1/1p3ppp/p7/8/8/1P5P/P4PP1/3R2K1 w - - 0 1
  themes: [mateIn1, backRankMate]
- id: mate-queen
  fen: 3k4/8/3K4/8/8/8/7Q/8 w - - 0 1
  themes: [mateIn1]
- id: mate-weak-square
  fen: r1bqkbnr/1pp2ppp/p1np4/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR w KQkq - 0 5
  themes: [mateIn1]
- id: mate-knight
  fen: 6k1/pp3ppp/8/8/4n3/8/PP4PP/6RK b - - 0 1
  themes: [mateIn1, smotheredMate]
- id: mate-ladder
  fen: 8/6k1/R7/1R6/8/8/8/2K5 w - - 0 1
  themes: [mateIn2]
- id: mate-two-rooks
  fen: 2r3k1/1q3ppp/p7/1p6/8/P3R2P/1P3PP1/4R1K1 w - - 0 1
  themes: [mateIn2, backRankMate]
- id: free-bishop
  fen: r2qkbnr/ppp2ppp/2np4/4p3/4P1b1/2NP4/PPP2PPP/R1BQKBNR w KQkq - 1 5
  themes: [hangingPiece]
- id: free-rook
  fen: 2r3k1/p4ppp/1p2pb2/8/8/1P3N1P/P4PP1/R5K1 b - - 0 1
  themes: [hangingPiece]
- id: fork-knight
  fen: 2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1
  themes: [fork]
- id: fork-pawn
  fen: 6k1/pp3ppp/2r1n3/8/3PP3/4B3/PP3PPP/4R1K1 w - - 0 1
  themes: [fork]
- id: fork-queen
  fen: r5k1/p5pp/1p3p1q/8/8/7P/PP3PP1/3Q2K1 w - - 0 1
  themes: [fork]
- id: pin-queen
  fen: 4k3/pp3ppp/8/4q3/8/2P2P2/PP1B2PP/R4K2 w - - 0 1
  themes: [pin]
- id: pin-pile-on
  fen: 4k2r/pp4pp/3p1p2/4n3/8/1P4P1/P1B2P1P/4R1K1 w - - 0 1
  themes: [pin]
- id: skewer-rook
  fen: 2r5/p4ppp/8/2k5/8/7P/5PP1/R5K1 w - - 0 1
  themes: [skewer]
- id: skewer-bishop
  fen: r7/p5pp/8/3k4/8/8/PP2BPPP/6K1 w - - 0 1
  themes: [skewer]
- id: discovered-attack
  fen: 5rk1/pp3ppp/3q4/8/8/3B3P/PP3PP1/3R1RK1 w - - 0 1
  themes: [discoveredAttack]
- id: promote
  fen: 8/8/8/1P3k2/8/8/8/6K1 w - - 0 1
  themes: [promotion]
- id: no-stalemate
  fen: 7k/8/5K2/8/8/8/8/1Q6 w - - 0 1
  themes: [stalemate]
- id: queen-ending
  fen: 8/8/8/4k3/8/8/8/3QK3 w - - 0 1
  themes: [stalemate, endgame]
- id: rook-ending
  fen: 8/8/8/4k3/8/8/8/R3K3 w - - 0 1
  themes: [endgame]
- id: study
  fen: r1bq1rk1/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQ1RK1 w - - 0 10
  themes: [middlegame]
