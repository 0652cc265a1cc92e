# European Portuguese, model-translated from ../en/memory.yaml. No native speaker has checked it.
when: {last_time: "Da última vez,", last_game: "No nosso último jogo,", earlier: "Num jogo anterior,"}
yours: {pawn: o teu peão, knight: o teu cavalo, bishop: o teu bispo, rook: a tua torre, queen: a tua dama}
mine: {pawn: o meu peão, knight: o meu cavalo, bishop: o meu bispo, rook: a minha torre, queen: a minha dama}

past:
  fork.found: encontraste um garfo
  fork.missed: havia um garfo para descobrir
  fork.allowed: eu podia fazer um garfo
  fork.allowed.taken: um garfo levou {yours}
  pin.found: encontraste uma pregagem
  pin.missed: havia uma pregagem para descobrir
  pin.allowed: eu podia fazer uma pregagem
  pin.allowed.taken: uma pregagem custou-te {yours}
  skewer.found: encontraste um espeto
  skewer.missed: havia um espeto para descobrir
  skewer.allowed: eu podia fazer um espeto
  skewer.allowed.taken: um espeto levou {yours}
  discoveredAttack.found: encontraste um ataque descoberto
  discoveredAttack.missed: havia um ataque descoberto para encontrar
  discoveredAttack.allowed: eu podia fazer um ataque descoberto
  promotion.found: promoveste um peão
  promotion.missed: podias promover um peão
  promotion.allowed: eu podia promover um peão
  hangingPiece.found.piece: descobriste que podias capturar {mine}
  hangingPiece.missed: havia algo para capturar
  hangingPiece.allowed: uma das tuas peças esteve em perigo
  hangingPiece.allowed.piece: "{yours} esteve em perigo"
  hangingPiece.allowed.taken: eu capturei {yours}
  mateIn1.found: deste-me xeque-mate
  mateIn1.missed: havia um xeque-mate para descobrir
  mateIn1.allowed: o teu rei esteve em perigo
  mateIn1.allowed.mate: eu dei xeque-mate ao teu rei
  stalemate.allowed: era preciso cuidado com o rei afogado
  capture.found.piece: capturaste {mine}

visit:
  child: ganhaste
  draw: empatámos
  exercise: trabalhámos num exercício
  mated: jogaste mesmo até ao fim
  stopped: parámos antes do fim
  begun: começámos a jogar
  played: jogámos os dois

now:
  fork: encontraste um garfo
  pin: encontraste uma pregagem
  skewer: encontraste um espeto
  discoveredAttack: encontraste um ataque descoberto
  promotion: promoveste um peão
  hangingPiece: descobriste uma captura
  mateIn1: encontraste o xeque-mate
  capture: capturaste uma peça forte

greeting:
  proud:
    - "{when} {past}. Eu lembro-me!"
    - "{when} {past}. Foi muito bem jogado!"
  plain:
    - "{when} {past}. Vamos a mais um!"
    - "{when} {past}. Vamos ver o que acontece agora!"

recall:
  slip_then_find:
    - "{when} {past}. Desta vez {now}!"
    - "{when} {past}. Agora {now}. Estás a aprender!"
  find_then_find:
    - "{when} {past}. Agora {now} outra vez!"
    - "{when} {past}. E agora {now}!"
  find_then_slip:
    - "Acontece a toda a gente. {when} {past}. Tens bom olho."
    - "Esta era difícil. {when} {past}. Vais conseguir outra vez."
  slip_then_slip:
    - "Isto é difícil. {when} {past}. Com treino fica mais fácil."
    - "Já vimos algo parecido. {when} {past}. É preciso tentar várias vezes."
