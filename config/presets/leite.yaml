# The protocol of Leite et al., "Modelling Empathy in Social Robotic Companions", and no more.
# The paper gives no position, level or reward delay, so those three values are ours.
play:
  exercise: study # the same for every child
  level: 3 # fixed, where by default it follows the child's results
  minutes: 15 # then the buddy resigns if it is behind, and otherwise offers a draw
face:
  learn_rest: false
appraisal:
  shares_upset: false
  game_mood: 0.7
empathy:
  policy: ucb1 # for each child alone: no pooling
  fixed_window: 5 # "a few seconds", the same for every strategy
  cooldown: 0
  answers_face: false
  away_seconds: 0
  withhold: 0
speech:
  announce_moves: true # all that the neutral robot says, besides procedure
  coach: false
  praise: false
  hints: false
  review: false
  memory: false
  use_name: false
web:
  locked: true
