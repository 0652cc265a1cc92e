# Model-translated.
mate-back-rank: {title: "A última fila", goal: "Dá xeque-mate numa jogada."}
mate-queen: {title: "Rei e dama juntos", goal: "Dá xeque-mate numa jogada."}
mate-weak-square: {title: "A casa fraca", goal: "Dá xeque-mate numa jogada."}
mate-knight: {title: "Sem espaço para fugir", goal: "Dá xeque-mate numa jogada."}
mate-ladder: {title: "A escada de torres", goal: "Dá xeque-mate em duas jogadas."}
mate-two-rooks: {title: "Duas torres, uma coluna", goal: "Dá xeque-mate em duas jogadas."}
free-bishop: {title: "Quem guarda aquela peça?", goal: "Captura a peça que ninguém defende."}
free-rook: {title: "A grande diagonal", goal: "Captura a peça que ninguém defende."}
fork-knight: {title: "O garfo de cavalo", goal: "Ataca duas peças ao mesmo tempo e ganha uma."}
fork-pawn: {title: "O garfo de peão", goal: "Ataca duas peças ao mesmo tempo e ganha uma."}
fork-queen: {title: "O garfo de dama", goal: "Ataca duas peças ao mesmo tempo e ganha uma."}
pin-queen: {title: "Presa à frente do rei", goal: "Usa uma pregagem para ganhar uma peça."}
pin-pile-on: {title: "Ataca outra vez", goal: "Usa uma pregagem para ganhar uma peça."}
skewer-rook: {title: "Através do rei", goal: "Dá xeque e ganha a peça atrás do rei."}
skewer-bishop: {title: "O espeto de bispo", goal: "Dá xeque e ganha a peça atrás do rei."}
discovered-attack: {title: "Sai da frente", goal: "Abre um ataque descoberto e ganha a dama."}
promote: {title: "Corre, peãozinho", goal: "Transforma o teu peão numa dama."}
no-stalemate: {title: "Deixa-me uma jogada", goal: "Dá xeque-mate, sem afogar o rei."}
queen-ending: {title: "Xeque-mate com a dama", goal: "Dá xeque-mate, sem afogar o rei."}
rook-ending: {title: "Xeque-mate com a torre", goal: "Dá xeque-mate, sem afogar o rei."}
study: {title: "Um jogo equilibrado", goal: "Continua a partir daqui e tenta ficar em vantagem."}
