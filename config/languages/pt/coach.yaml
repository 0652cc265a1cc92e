# European Portuguese, model-translated from ../en/coach.yaml, which explains the fields.
pieces:
  pawn: {your: o teu peão, my: o meu peão, a: um peão}
  knight: {your: o teu cavalo, my: o meu cavalo, a: um cavalo}
  bishop: {your: o teu bispo, my: o meu bispo, a: um bispo}
  rook: {your: a tua torre, my: a minha torre, a: uma torre}
  queen: {your: a tua dama, my: a minha dama, a: uma dama}
  king: {your: o teu rei, my: o meu rei, a: um rei}
sentences:
  why.allows_mate_in_1:
    - "Cuidado com o teu rei! Agora {mover.my} pode ir para {to}, e é xeque-mate."
    - "Essa jogada deixa-me dar xeque-mate, levando {mover.my} para {to}."
  why.allows_mate:
    - "O teu rei está em perigo. Posso dar xeque-mate em {n} jogadas, se levar {mover.my} para {to}."
  why.missed_mate_in_1:
    - "Tinhas xeque-mate! {mover.your} podia ir para {to}."
    - "Levar {mover.your} para {to} era xeque-mate."
  why.missed_mate:
    - "Tinhas xeque-mate em {n} jogadas, a começar por levar {mover.your} para {to}."
  why.stalemate:
    - "O meu rei ficou afogado: não estou em xeque e não posso jogar, por isso é empate. Para a próxima, deixa-me uma jogada."
  why.hangs_piece:
    - "Agora {mover.my} pode capturar {piece.your} em {square}."
    - "{piece.your} em {square} está em perigo. {mover.my} pode capturar essa peça."
    - "Olha para {piece.your} em {square}. Posso capturar essa peça com {mover.my}."
  why.hangs_piece_for_less:
    - "Agora {mover.my} pode capturar {piece.your} em {square}, e recebes menos em troca."
    - "Posso capturar {piece.your} em {square} com {mover.my}. Essa troca é melhor para mim."
  why.missed_capture:
    - "Podias ter capturado {piece.my} em {square} com {mover.your}."
    - "{mover.your} podia ganhar {piece.my} em {square}."
  why.allows_fork:
    - "Agora {mover.my} pode ir para {to} e atacar {other.your} e {piece.your} ao mesmo tempo. É um garfo."
  why.allows_pin:
    - "Se {mover.my} for para {to}, ganho {piece.your} em {square}, porque tem {other.your} atrás. É uma pregagem."
  why.allows_skewer:
    - "{mover.my} pode ir para {to} e atacar {other.your}. Quando essa peça fugir, capturo {piece.your}, que está atrás. É um espeto."
  why.allows_discovered_attack:
    - "Se {mover.my} for para {to}, abre um ataque descoberto, e posso ganhar {piece.your} em {square}."
  why.allows_promotion:
    - "Agora o meu peão pode chegar a {to} e ser promovido."
  why.missed_fork:
    - "Tinhas um garfo! Em {to}, {mover.your} atacava {other.my} e {piece.my} ao mesmo tempo."
  why.missed_pin:
    - "Levando {mover.your} para {to}, podias ganhar {piece.my}, que tem {other.my} atrás. Era uma pregagem."
  why.missed_skewer:
    - "Tinhas um espeto! Em {to}, {mover.your} afastava {other.my} e ganhava {piece.my}, que está atrás."
  why.missed_discovered_attack:
    - "Levar {mover.your} para {to} abria um ataque descoberto, e ganhavas {piece.my} em {square}."
  why.missed_promotion:
    - "O teu peão podia ter chegado a {to} e ser promovido."
  why.loses_material:
    - "Agora {mover.my} pode ir para {to}, e podes acabar por perder {piece.a}."
  why.loses_material_for_less:
    - "Agora {mover.my} pode ir para {to}. Podes acabar por perder {piece.a}, e receber menos em troca."
  why.loses_pawn:
    - "Agora {mover.my} pode ir para {to}, e podes acabar por perder um peão."
  why.loses_pawn_at_once:
    - "Agora {mover.my} pode ganhar o teu peão, capturando em {to}."
  why.missed_material:
    - "Havia uma maneira de ganhar {piece.a}, a começar por levar {mover.your} para {to}."
  why.missed_material_for_less:
    - "Levando primeiro {mover.your} para {to}, podias ganhar {piece.a} e dar menos em troca."
  why.missed_pawn:
    - "Havia uma maneira de ganhar um peão, a começar por levar {mover.your} para {to}."
  why.missed_pawn_at_once:
    - "{mover.your} podia ganhar um peão, capturando em {to}."

  praise.checkmate: ["Xeque-mate! O meu rei não tem para onde ir.", "É xeque-mate. Bem visto!"]
  praise.forces_mate: ["Grande jogada! Tens um xeque-mate a caminho, se o encontrares.", "Bem visto. O meu rei está em apuros."]
  praise.fork: ["Um garfo! Atacas {other.my} e {piece.my} ao mesmo tempo."]
  praise.pin: ["Boa pregagem! {piece.my} tem {other.my} atrás."]
  praise.skewer: ["Um espeto! Se {other.my} fugir, {piece.my} está mesmo atrás."]
  praise.discovered_attack: ["Um ataque descoberto! Mexeste uma peça e abriste caminho a outra."]
  praise.promotion: ["O teu peão chegou ao fim. Muito bem!"]
  praise.wins_piece:
    - "Bem visto! Ganhaste {piece.my}."
    - "Que bom olho. Viste que podias capturar {piece.my}."
    - "Capturaste {piece.my}, e ficaste a ganhar com isso."
  praise.stops_mate: ["Eu ameaçava xeque-mate, e tu não deixaste!"]
  praise.saves_piece: ["Boa, tiraste {piece.your} do perigo.", "Eu queria {piece.your}, e tu escapaste!"]
  praise.castles: ["Fizeste roque. É uma boa maneira de cuidar do teu rei."]

  idea.mateIn1: ["Podes dar xeque-mate numa jogada!", "Olha para o meu rei. Há um xeque-mate agora mesmo."]
  idea.mate: ["Podes forçar xeque-mate em {n} jogadas. Olha para o meu rei."]
  idea.hangingPiece: ["Uma das minhas peças não está protegida.", "Encontras uma peça minha que ninguém defende?"]
  idea.fork: ["Procura um garfo: uma peça que ataca duas das minhas."]
  idea.pin: ["Procura uma pregagem: uma peça minha que tapa outra maior."]
  idea.skewer: ["Procura um espeto: duas peças minhas na mesma linha."]
  idea.discoveredAttack: ["Mexe uma peça e abre caminho a outra."]
  idea.promotion: ["Pensa em levar um peão até ao outro lado."]
  idea.combination: ["Há um truque que leva algumas jogadas. Vê todos os xeques, capturas e ameaças."]
  idea.in_check: ["Estás em xeque. Vê todas as saídas."]
  idea.win_material: ["Vê o que podes capturar."]
  idea.capture: ["Pensa numa captura."]
  idea.in_danger: ["Uma das tuas peças está em perigo."]
  idea.castle: ["Pensa em pôr o teu rei mais seguro."]
  idea.check: ["Procura um xeque."]
  idea.develop: ["Traz mais uma peça para o jogo."]
  idea.quiet: ["Aqui a melhor jogada não captura nada. Procura uma casa útil."]
  step.piece: ["Olha para {mover.your} em {origin}.", "A peça a mexer é {mover.your} em {origin}."]
  step.move: ["Leva {mover.your} de {origin} para {to}."]
  step.take: ["Captura em {to} com {mover.your} de {origin}."]
  step.castle: ["Faz roque: leva o teu rei para {to}."]
  step.promote: ["Leva o teu peão de {origin} para {to} e escolhe {piece.a}."]
  step.over: ["O jogo acabou, por isso não há jogada para fazer."]

  best.checkmate: ["O teu melhor momento foi o xeque-mate na jogada {n}."]
  best.forces_mate: ["O teu melhor momento foi a jogada {n}, que preparou um xeque-mate."]
  best.fork: ["O teu melhor momento foi o garfo na jogada {n}."]
  best.pin: ["O teu melhor momento foi a pregagem na jogada {n}."]
  best.skewer: ["O teu melhor momento foi o espeto na jogada {n}."]
  best.discovered_attack: ["O teu melhor momento foi o ataque descoberto na jogada {n}."]
  best.promotion: ["O teu melhor momento foi promover o peão na jogada {n}."]
  best.wins_piece: ["O teu melhor momento foi ganhar {piece.my} na jogada {n}."]
  best.stops_mate: ["O teu melhor momento foi travar o meu xeque-mate na jogada {n}."]
  best.saves_piece: ["O teu melhor momento foi salvar {piece.your} na jogada {n}."]
  best.castles: ["Gostei do teu roque na jogada {n}."]
  practise.mateIn1: ["Uma coisa para treinar: antes de jogar, vê todos os xeques, os teus e os meus."]
  practise.stalemate: ["Uma coisa para treinar: quando estás a ganhar, confirma que eu ainda posso jogar."]
  practise.hangingPiece: ["Uma coisa para treinar: antes de cada jogada, pergunta que peças podem ser capturadas."]
  practise.fork: ["Uma coisa para treinar: garfos, em que uma peça ataca duas."]
  practise.pin: ["Uma coisa para treinar: pregagens, em que uma peça tapa outra maior."]
  practise.skewer: ["Uma coisa para treinar: espetos, em que duas peças estão na mesma linha."]
  practise.discoveredAttack: ["Uma coisa para treinar: ataques que aparecem quando uma peça sai da frente."]
  practise.promotion: ["Uma coisa para treinar: vigia os peões que estão quase a ser promovidos."]

  goal.mate: ["Dá xeque-mate."]
  goal.mateIn1: ["Dá xeque-mate numa jogada."]
  goal.mateInN: ["Dá xeque-mate em {n} jogadas."]
  goal.best: ["Encontra a melhor jogada."]
  goal.play: ["Joga esta posição o melhor que souberes."]
