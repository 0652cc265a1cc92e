# The starter set, composed for Chess Buddy; the tests check each one with Stockfish.
# The child has the side to move. Titles and goals are in each language's exercises.yaml.
# The ratings are estimates, on the scale of the mined puzzles.
- id: mate-back-rank
  fen: 6k1/1p3ppp/p7/8/8/1P5P/P4PP1/3R2K1 w - - 0 1
  themes: [mateIn1, backRankMate]
  solution: "Rd8#"
  rating: 500
- id: mate-queen
  fen: 3k4/8/3K4/8/8/8/7Q/8 w - - 0 1
  themes: [mateIn1]
  solution: "Qh8#"
  rating: 450
- id: mate-weak-square
  fen: r1bqkbnr/1pp2ppp/p1np4/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR w KQkq - 0 5
  themes: [mateIn1]
  solution: "Qxf7#"
  rating: 650
- id: mate-knight
  fen: 6k1/pp3ppp/8/8/4n3/8/PP4PP/6RK b - - 0 1
  themes: [mateIn1, smotheredMate]
  solution: "Nf2#"
  rating: 550
- id: mate-ladder
  fen: 8/6k1/R7/1R6/8/8/8/2K5 w - - 0 1
  themes: [mateIn2]
  solution: "Rb7+ Kf8 Ra8#"
  rating: 700
- id: mate-two-rooks
  fen: 2r3k1/1q3ppp/p7/1p6/8/P3R2P/1P3PP1/4R1K1 w - - 0 1
  themes: [mateIn2, backRankMate]
  solution: "Re8+ Rxe8 Rxe8#"
  rating: 790
- id: free-bishop
  fen: r2qkbnr/ppp2ppp/2np4/4p3/4P1b1/2NP4/PPP2PPP/R1BQKBNR w KQkq - 1 5
  themes: [hangingPiece]
  solution: "Qxg4"
  rating: 650
- id: free-rook
  fen: 2r3k1/p4ppp/1p2pb2/8/8/1P3N1P/P4PP1/R5K1 b - - 0 1
  themes: [hangingPiece]
  solution: "Bxa1"
  rating: 550
- id: fork-knight
  fen: 2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1
  themes: [fork]
  solution: "Ne7+ Kf8 Nxc8"
  rating: 800
- id: fork-pawn
  fen: 6k1/pp3ppp/2r1n3/8/3PP3/4B3/PP3PPP/4R1K1 w - - 0 1
  themes: [fork]
  solution: "d5 Rd6 dxe6"
  rating: 850
- id: fork-queen
  fen: r5k1/p5pp/1p3p1q/8/8/7P/PP3PP1/3Q2K1 w - - 0 1
  themes: [fork]
  solution: "Qd5+ Kf8 Qxa8+"
  rating: 900
- id: pin-queen
  fen: 4k3/pp3ppp/8/4q3/8/2P2P2/PP1B2PP/R4K2 w - - 0 1
  themes: [pin]
  solution: "Re1 Qxe1+ Kxe1"
  rating: 900
- id: pin-pile-on
  fen: 4k2r/pp4pp/3p1p2/4n3/8/1P4P1/P1B2P1P/4R1K1 w - - 0 1
  themes: [pin]
  solution: "f4 Ke7 fxe5"
  rating: 1050
- id: skewer-rook
  fen: 2r5/p4ppp/8/2k5/8/7P/5PP1/R5K1 w - - 0 1
  themes: [skewer]
  solution: "Rc1+ Kb5 Rxc8"
  rating: 840
- id: skewer-bishop
  fen: r7/p5pp/8/3k4/8/8/PP2BPPP/6K1 w - - 0 1
  themes: [skewer]
  solution: "Bf3+ Kd4 Bxa8"
  rating: 840
- id: discovered-attack
  fen: 5rk1/pp3ppp/3q4/8/8/3B3P/PP3PP1/3R1RK1 w - - 0 1
  themes: [discoveredAttack]
  solution: "Bxh7+ Kxh7 Rxd6"
  rating: 1040
- id: promote
  fen: 8/8/8/1P3k2/8/8/8/6K1 w - - 0 1
  themes: [promotion]
  solution: "b6 Ke6 b7 Kd7 b8=Q"
  rating: 600
- id: no-stalemate
  fen: 7k/8/5K2/8/8/8/8/1Q6 w - - 0 1
  themes: [stalemate, mateIn2]
  solution: "Qg1 Kh7 Qg7#"
  rating: 800
- id: queen-ending
  fen: 8/8/8/4k3/8/8/8/3QK3 w - - 0 1
  themes: [stalemate, endgame]
  solution: "Qd3 Kf6 Kf2 Ke7 Kf3 Ke6 Kf4 Kf7 Qf5+ Ke8 Ke5 Ke7 Qh7+ Kd8 Kd6 Kc8 Qc7#"
  rating: 900
- id: rook-ending
  fen: 8/8/8/4k3/8/8/8/R3K3 w - - 0 1
  themes: [endgame]
  solution: "Ra4 Kd5 Ke2 Ke5 Ke3 Kd5 Kd3 Ke5 Rd4 Kf5 Re4 Kf6 Kd4 Kf5 Kd5 Kf6 Re5 Kf7 Re6 Kg7 Ke5 Kf7
    Kf5 Kg7 Rf6 Kh7 Rg6 Kh8 Kf6 Kh7 Kf7 Kh8 Rh6#"
  rating: 1100
- id: study
  fen: r1bq1rk1/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQ1RK1 w - - 0 10
  themes: [middlegame, playOn]
