# The starter set, composed for Chess Buddy; the tests check each one with Stockfish.
# The child has the side to move. The Portuguese is model-translated.
- id: mate-back-rank
  fen: 6k1/1p3ppp/p7/8/8/1P5P/P4PP1/3R2K1 w - - 0 1
  themes: [mateIn1, backRankMate]
  title: {en: "The back rank", pt: "A última fila"}
  goal: {en: "Give checkmate in one move.", pt: "Dá xeque-mate numa jogada."}
- id: mate-queen
  fen: 3k4/8/3K4/8/8/8/7Q/8 w - - 0 1
  themes: [mateIn1]
  title: {en: "King and queen together", pt: "Rei e dama juntos"}
  goal: {en: "Give checkmate in one move.", pt: "Dá xeque-mate numa jogada."}
- id: mate-weak-square
  fen: r1bqkbnr/1pp2ppp/p1np4/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR w KQkq - 0 5
  themes: [mateIn1]
  title: {en: "The weak square", pt: "A casa fraca"}
  goal: {en: "Give checkmate in one move.", pt: "Dá xeque-mate numa jogada."}
- id: mate-knight
  fen: 6k1/pp3ppp/8/8/4n3/8/PP4PP/6RK b - - 0 1
  themes: [mateIn1, smotheredMate]
  title: {en: "No room to move", pt: "Sem espaço para fugir"}
  goal: {en: "Give checkmate in one move.", pt: "Dá xeque-mate numa jogada."}
- id: mate-ladder
  fen: 8/6k1/R7/1R6/8/8/8/2K5 w - - 0 1
  themes: [mateIn2]
  title: {en: "The rook ladder", pt: "A escada de torres"}
  goal: {en: "Give checkmate in two moves.", pt: "Dá xeque-mate em duas jogadas."}
- id: mate-two-rooks
  fen: 2r3k1/1q3ppp/p7/1p6/8/P3R2P/1P3PP1/4R1K1 w - - 0 1
  themes: [mateIn2, backRankMate]
  title: {en: "Two rooks, one file", pt: "Duas torres, uma coluna"}
  goal: {en: "Give checkmate in two moves.", pt: "Dá xeque-mate em duas jogadas."}
- id: free-bishop
  fen: r2qkbnr/ppp2ppp/2np4/4p3/4P1b1/2NP4/PPP2PPP/R1BQKBNR w KQkq - 1 5
  themes: [hangingPiece]
  title: {en: "Who guards that?", pt: "Quem guarda aquela peça?"}
  goal: {en: "Take the piece that nobody guards.", pt: "Captura a peça que ninguém defende."}
- id: free-rook
  fen: 2r3k1/p4ppp/1p2pb2/8/8/1P3N1P/P4PP1/R5K1 b - - 0 1
  themes: [hangingPiece]
  title: {en: "The long diagonal", pt: "A grande diagonal"}
  goal: {en: "Take the piece that nobody guards.", pt: "Captura a peça que ninguém defende."}
- id: fork-knight
  fen: 2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1
  themes: [fork]
  title: {en: "The knight's fork", pt: "O garfo de cavalo"}
  goal: {en: "Attack two pieces at once, and win one.", pt: "Ataca duas peças ao mesmo tempo e ganha uma."}
- id: fork-pawn
  fen: 6k1/pp3ppp/2r1n3/8/3PP3/4B3/PP3PPP/4R1K1 w - - 0 1
  themes: [fork]
  title: {en: "The pawn's fork", pt: "O garfo de peão"}
  goal: {en: "Attack two pieces at once, and win one.", pt: "Ataca duas peças ao mesmo tempo e ganha uma."}
- id: fork-queen
  fen: r5k1/p5pp/1p3p1q/8/8/7P/PP3PP1/3Q2K1 w - - 0 1
  themes: [fork]
  title: {en: "The queen's fork", pt: "O garfo de dama"}
  goal: {en: "Attack two pieces at once, and win one.", pt: "Ataca duas peças ao mesmo tempo e ganha uma."}
- id: pin-queen
  fen: 4k3/pp3ppp/8/4q3/8/2P2P2/PP1B2PP/R4K2 w - - 0 1
  themes: [pin]
  title: {en: "Stuck in front of the king", pt: "Presa à frente do rei"}
  goal: {en: "Use a pin to win a piece.", pt: "Usa uma pregagem para ganhar uma peça."}
- id: pin-pile-on
  fen: 4k2r/pp4pp/3p1p2/4n3/8/1P4P1/P1B2P1P/4R1K1 w - - 0 1
  themes: [pin]
  title: {en: "Attack it again", pt: "Ataca outra vez"}
  goal: {en: "Use a pin to win a piece.", pt: "Usa uma pregagem para ganhar uma peça."}
- id: skewer-rook
  fen: 2r5/p4ppp/8/2k5/8/7P/5PP1/R5K1 w - - 0 1
  themes: [skewer]
  title: {en: "Through the king", pt: "Através do rei"}
  goal: {en: "Give check, and win the piece behind the king.", pt: "Dá xeque e ganha a peça atrás do rei."}
- id: skewer-bishop
  fen: r7/p5pp/8/3k4/8/8/PP2BPPP/6K1 w - - 0 1
  themes: [skewer]
  title: {en: "The bishop's skewer", pt: "O espeto de bispo"}
  goal: {en: "Give check, and win the piece behind the king.", pt: "Dá xeque e ganha a peça atrás do rei."}
- id: discovered-attack
  fen: 5rk1/pp3ppp/3q4/8/8/3B3P/PP3PP1/3R1RK1 w - - 0 1
  themes: [discoveredAttack]
  title: {en: "Step aside", pt: "Sai da frente"}
  goal: {en: "Uncover an attack, and win the queen.", pt: "Abre um ataque descoberto e ganha a dama."}
- id: promote
  fen: 8/8/8/1P3k2/8/8/8/6K1 w - - 0 1
  themes: [promotion]
  title: {en: "Run, little pawn", pt: "Corre, peãozinho"}
  goal: {en: "Turn your pawn into a queen.", pt: "Transforma o teu peão numa dama."}
- id: no-stalemate
  fen: 7k/8/5K2/8/8/8/8/1Q6 w - - 0 1
  themes: [stalemate]
  title: {en: "Leave me a move", pt: "Deixa-me uma jogada"}
  goal: {en: "Give checkmate, and watch out for stalemate.", pt: "Dá xeque-mate, sem afogar o rei."}
- id: queen-ending
  fen: 8/8/8/4k3/8/8/8/3QK3 w - - 0 1
  themes: [stalemate, endgame]
  title: {en: "Checkmate with the queen", pt: "Xeque-mate com a dama"}
  goal: {en: "Give checkmate, and watch out for stalemate.", pt: "Dá xeque-mate, sem afogar o rei."}
- id: rook-ending
  fen: 8/8/8/4k3/8/8/8/R3K3 w - - 0 1
  themes: [endgame]
  title: {en: "Checkmate with the rook", pt: "Xeque-mate com a torre"}
  goal: {en: "Give checkmate, and watch out for stalemate.", pt: "Dá xeque-mate, sem afogar o rei."}
- id: study
  fen: r1bq1rk1/bpp2pp1/p1np1n1p/4p3/4P3/1BPP1N1P/PP1N1PP1/R1BQ1RK1 w - - 0 10
  themes: [middlegame]
  title: {en: "An even game", pt: "Um jogo equilibrado"}
  goal: {en: "Play on from here, and try to get ahead.", pt: "Continua a partir daqui e tenta ficar em vantagem."}
