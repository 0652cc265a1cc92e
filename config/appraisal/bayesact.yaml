# BayesAct in the buddy. Each triple is evaluation, potency and activity, from -4.3 to 4.3.
# All of them are model-labelled: no person rated them, and no word here is ever spoken.

filter:
  alpha: 1.0
  beta_agent: 0.01
  beta_client: 0.3 # a child's view of themself can turn within a few moves
  initial_agent: 0.01
  initial_client: 0.4
  gamma: 0.5
  particles: 300

# Who the child may take themself to be.
confident: [1.8, 1.3, 1.5]
discouraged: [-0.4, -1.6, -1.2]

# Ways to say the same thing. The buddy picks the one that deflects least.
manners:
  warm: [2.3, 1.0, 0.2]
  playful: [2.0, 1.2, 1.0]
  calm: [1.9, 0.4, -0.4]

# What the planner of `empathy.policy=bayesact` chooses among. A plug-in's strategy counts as `warm`.
strategies:
  scaffold: [2.5, 1.7, 1.0] # challenges her to try again
  encourage: [2.3, 1.2, 0.5] # cheers her on
  suggest: [2.0, 0.9, -0.1] # guides her
  weak_move: [1.5, 0.2, -0.6] # yields to her

gain: 0.8 # from the size of a change in emotion to a feeling's intensity
half_life: 8.0 # seconds, of a feeling
mood_half_life: 120.0

# The child's behaviour is `ordinary`, plus each of the next four times its strength from -1 to 1:
#   play     the move itself: 1 far better than the buddy expected, -1 a blunder
#   standing the child's winning chances
#   face     the valence, when a face fed it
#   guess    the valence from the game alone
# and each of these when it holds:
#   plight   the buddy's side is clearly losing; twice when it faces a forced mate
#   upset    the child's face alone looks upset
#   defence  a child who is losing defends well; in place of `plight`
# `endings` are the child's last behaviours, by winner or for a failed puzzle.
# `deeds` are the buddy's own. A feeling is the label nearest to the change that an event makes in the
# buddy's emotion. The labels are those of the event, or of the occasion if it is a special one.
helper:
  identity: [2.2, 1.0, 1.0]
  ordinary: [1.4, 0.1, 0.2]
  play: [2.2, 1.6, 0.8]
  standing: [0.2, 0.6, 0.3]
  face: [1.5, 0.9, 1.4]
  guess: [0.3, 0.3, 0.4]
  plight: [-0.6, -0.2, 0.0]
  upset: [-2.6, -1.2, -0.8]
  defence: [1.2, 1.2, 0.4]
  endings: {child: [3.4, 2.6, 2.2], draw: [2.2, 0.3, 0.2], robot: [-1.0, -1.8, -1.4], failed: [0.4, -0.6, -0.2]}
  deeds: {capture: [0.6, 1.6, 0.8], gift: [3.0, 0.4, 0.4], takeback: [3.2, 1.2, -0.4]}
  labels:
    start: {joy: [2.8, 1.8, 1.4], fear: [-2.0, -1.2, 0.5]}
    child_move:
      hope: [0.2, 0.3, 0.1]
      happy_for: [0.6, 0.9, 0.4]
      admiration: [1.9, 3.4, 1.0]
      pity: [-0.8, -1.2, -0.5]
      distress: [-2.2, -3.6, -1.2]
    robot_move: {hope: [2.0, 0.4, 0.3], pity: [-2.2, -0.4, -0.4]}
    takeback: {relief: [2.2, 0.6, -1.0], fear: [-2.0, -1.2, 0.5]}
    end: {happy_for: [0.6, 1.0, 0.7], satisfaction: [0.4, 0.6, -0.1], pity: [-1.0, -1.6, -0.6]}
    losing: {fear: [-0.3, -0.4, -0.1], pity: [-0.4, -0.6, -0.2], distress: [-2.2, -3.6, -1.2]}
    mated: {fear: [-0.6, -1.0, -0.3], distress: [-2.2, -3.6, -1.2]}
    defence: {admiration: [0.6, 0.9, 0.4]}
    reprieve: {relief: [0.6, 0.9, 0.4], pity: [-0.8, -1.2, -0.5]}
    upset: {pity: [-0.8, -1.2, -0.5]}
    failed: {pity: [-0.8, -1.2, -0.5]}

# When the buddy plays to win, a strong move is done to it, and a weak one is a present.
rival:
  identity: [1.4, 1.2, 1.2]
  ordinary: [1.2, 0.1, 0.2]
  play: [-1.8, 1.8, 0.8]
  standing: [-0.2, 0.8, 0.4]
  face: [0.0, 0.0, 0.0] # a rival pays no heed to how the child looks
  guess: [0.0, 0.0, 0.0]
  plight: [-0.6, 0.2, 0.2]
  upset: [0.0, 0.0, 0.0]
  defence: [0.0, 0.0, 0.0]
  endings: {child: [-1.0, 2.8, 2.0], draw: [1.6, 0.2, -0.2], robot: [2.6, -2.0, -1.2]}
  deeds: {capture: [2.2, 2.4, 1.6], gift: [0.6, -1.0, -0.2], takeback: [1.0, -0.4, -0.4]}
  labels:
    start: {hope: [2.0, 1.0, 0.6], fear: [-2.0, -1.2, 0.5]}
    child_move:
      hope: [0.2, 0.3, 0.0]
      joy: [0.8, 1.4, 0.2]
      fear: [-0.2, -0.4, 0.0]
      distress: [-0.7, -1.3, -0.1]
    robot_move: {pride: [1.8, 2.2, 1.0], shame: [-1.8, -1.8, -1.0]}
    takeback: {hope: [2.0, 0.4, 0.3], disappointment: [-1.8, -1.4, -1.0]}
    end: {satisfaction: [2.4, 1.6, -0.4], disappointment: [-1.8, -1.4, -0.4]}
    losing: {fear: [-0.2, -0.4, 0.0], distress: [-0.7, -1.3, -0.1]}
    mated: {fear: [-0.7, -1.3, -0.1]}
    reprieve: {relief: [0.8, 1.4, 0.2], fear: [-0.2, -0.4, 0.0]}
    failed: {}
