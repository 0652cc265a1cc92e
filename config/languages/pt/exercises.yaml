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
no-stalemate: {title: "Deixa-me uma jogada", goal: "Dá xeque-mate em duas jogadas, sem afogar o rei."}
queen-ending: {title: "Xeque-mate com a dama", goal: "Dá xeque-mate, sem afogar o rei."}
rook-ending: {title: "Xeque-mate com a torre", goal: "Dá xeque-mate, sem afogar o rei."}
study: {title: "Um jogo equilibrado", goal: "Continua a partir daqui e tenta ficar em vantagem."}

titles:
  mateIn1: "Mate em um"
  mateIn2: "Mate em dois"
  mateIn3: "Mate em três"
  hangingPiece: "Uma peça solta"
  fork: "Um garfo"
  pin: "Uma pregagem"
  skewer: "Um espeto"
  discoveredAttack: "Um ataque escondido"
  promotion: "Um peão a correr"
goals:
  hangingPiece: "Captura a peça que ninguém defende."
  fork: "Ataca duas peças ao mesmo tempo e ganha uma."
  pin: "Usa uma pregagem para ganhar uma peça."
  skewer: "Faz uma peça fugir e ganha a que está atrás."
  discoveredAttack: "Tira uma peça da frente, para outra poder atacar."
  promotion: "Leva o teu peão até ao outro lado."
  own: "Esta posição é de um jogo teu."
results:
  mate: "Xeque-mate! Conseguiste."
  solved: "É essa a jogada. Conseguiste!"
  hangingPiece: "Ninguém defendia essa peça. Conseguiste!"
  fork: "O teu garfo ganhou uma peça. Conseguiste!"
  pin: "A tua pregagem resultou. Conseguiste!"
  skewer: "Ganhaste a peça que estava atrás. Conseguiste!"
  another: "Encontraste outro caminho, e é igualmente bom. Conseguiste!"
  no_check: "Essa jogada não dá xeque, por isso não é xeque-mate."
  only_check: "É xeque, mas ainda consigo escapar."
  slower: "Assim ainda podes ganhar, mas há um xeque-mate mais rápido."
  no_mate: "Depois dessa jogada, consigo travar o xeque-mate."
  allows_mate: "Depois dessa jogada, tenho uma maneira de te dar xeque-mate."
  hangs: "Depois dessa jogada, posso capturar {piece.your}."
  good: "Continuas bem, mas há uma jogada ainda melhor."
  stronger: "Há aqui uma jogada mais forte."
  other: "Não é essa a jogada deste problema."
  stalemate: "Afogaste o meu rei: é empate. Não posso jogar, mas não estou em xeque."
  draw: "Agora o jogo só pode acabar empatado."
  mated: "Desta vez o xeque-mate é meu."
  given_up: "Este era difícil. Podemos tentar outra vez mais tarde."
