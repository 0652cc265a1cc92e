# The buddy's faces. Each joint runs from -1 to 1, and one that is not named stays at 0.
# brows, lids, eyes, upper_lip and lower_lip set the left and right joints together.
#   brows: 1 worried, -1 frowning      lids: 1 wide open, -1 shut      eyes, body: 1 to its left
#   eyes_tilt, neck: 1 up              lips: 1 corners up; the mouth opens as lower_lip exceeds upper_lip

# The first reaction to a move: what came, against what the emotivector expected.
sensations:
  stronger_reward: {brows: 0.3, lids: 0.6, upper_lip: 0.6, lower_lip: 1, neck: 0.5} # excited
  expected_reward: {lids: -0.1, upper_lip: 0.7, lower_lip: 0.7, neck: 0.15} # pleased
  weaker_reward: {brow_left: 0.35, lids: -0.2, lip_upper_left: 0.5, lip_lower_left: 0.5, lip_upper_right: 0.1, lip_lower_right: 0.1} # half a smile
  unexpected_reward: {brows: 0.6, lids: 1, upper_lip: 0.05, lower_lip: 0.85, neck: 0.3} # happily surprised
  neutral: {brow_left: 0.35, brow_right: -0.25, lids: -0.15, eyes: 0.35, eyes_tilt: 0.4} # thinks
  unexpected_punishment: {brows: 0.9, lids: 0.9, upper_lip: -0.7, lower_lip: -0.1, neck: 0.1} # dismayed
  weaker_punishment: {brows: 0.4, lids: -0.3, lip_upper_right: -0.4, lip_lower_right: -0.4, neck: 0.1} # it could be worse
  expected_punishment: {brows: 0.6, lids: -0.35, eyes_tilt: -0.3, upper_lip: -0.55, lower_lip: -0.55, neck: -0.3} # sorry
  stronger_punishment: {brows: 1, lids: 0.3, eyes_tilt: -0.2, upper_lip: -1, lower_lip: -0.75, neck: -0.55} # alarmed

# OCC's 22 emotions, and two more. The unkind ones are kept mild: a child sits opposite.
emotions:
  neutral: {}
  surprise: {brows: 0.6, lids: 1, upper_lip: -0.45, lower_lip: 0.45, neck: 0.3}
  joy: {lids: 0.2, upper_lip: 0.7, lower_lip: 0.95, neck: 0.25}
  distress: {brows: 0.8, lids: -0.35, eyes_tilt: -0.3, upper_lip: -0.75, lower_lip: -0.75, neck: -0.4}
  happy_for: {brows: 0.3, lids: 0.1, upper_lip: 0.8, lower_lip: 0.85, neck: 0.1}
  pity: {brows: 0.9, lids: -0.15, upper_lip: -0.4, lower_lip: -0.4, neck: -0.15, body: 0.1}
  gloating: {brow_left: -0.3, brow_right: 0.2, lids: -0.4, lip_upper_left: 0.8, lip_lower_left: 0.8, lip_upper_right: 0.3, lip_lower_right: 0.3, neck: 0.35}
  resentment: {brows: -0.4, lids: -0.4, eyes: -0.35, upper_lip: -0.35, lower_lip: -0.35, body: 0.2}
  hope: {brows: 0.45, lids: 0.5, eyes_tilt: 0.2, upper_lip: 0.4, lower_lip: 0.4, neck: 0.2}
  fear: {brows: 0.9, lids: 0.55, upper_lip: -0.5, lower_lip: -0.3, neck: -0.2}
  satisfaction: {lids: -0.35, upper_lip: 0.7, lower_lip: 0.7, neck: 0.1}
  fears_confirmed: {brows: 0.9, lids: -0.55, eyes_tilt: -0.4, upper_lip: -0.65, lower_lip: -0.65, neck: -0.6}
  relief: {brows: 0.5, lids: -0.5, upper_lip: 0.3, lower_lip: 0.65, neck: -0.1}
  disappointment: {brows: 0.5, lids: -0.45, eyes_tilt: -0.45, upper_lip: -0.5, lower_lip: -0.5, neck: -0.3}
  pride: {brows: -0.1, lids: -0.2, upper_lip: 0.6, lower_lip: 0.6, neck: 0.6}
  shame: {brows: 0.7, lids: -0.5, eyes: 0.4, eyes_tilt: -0.6, upper_lip: -0.3, lower_lip: -0.3, neck: -0.6, body: 0.25}
  admiration: {brows: 0.5, lids: 0.8, upper_lip: 0.45, lower_lip: 0.8, neck: 0.15}
  reproach: {brow_left: -0.45, brow_right: 0.3, lids: -0.2, upper_lip: -0.25, lower_lip: -0.25}
  gratification: {lids: -0.15, upper_lip: 0.75, lower_lip: 1, neck: 0.55}
  remorse: {brows: 1, lids: -0.4, eyes_tilt: -0.55, upper_lip: -0.6, lower_lip: -0.6, neck: -0.5, body: -0.15}
  gratitude: {brows: 0.55, lids: -0.25, upper_lip: 0.75, lower_lip: 0.75, neck: -0.25}
  anger: {brows: -0.6, lids: -0.15, upper_lip: -0.45, lower_lip: -0.45, neck: -0.15}
  love: {brows: 0.45, lids: -0.4, upper_lip: 0.85, lower_lip: 0.85, body: 0.15}
  hate: {brows: -0.5, lids: -0.5, upper_lip: -0.5, lower_lip: -0.35, body: -0.3}

moods:
  good: {lids: 0.15, upper_lip: 0.7, lower_lip: 0.7, neck: 0.15}
  bad: {brows: 0.6, lids: -0.3, upper_lip: -0.55, lower_lip: -0.55, neck: -0.2}

# The only faces made while the child looks upset between moves, or is in lasting distress.
distress:
  concern: {brows: 0.7, lids: -0.15, upper_lip: -0.1, lower_lip: -0.1, neck: -0.1}
  reassurance: {brows: 0.55, lids: -0.15, upper_lip: 0.25, lower_lip: 0.25}

# Added to the face between moves.
gazes:
  look_at_child: {}
  look_at_board: {lids: -0.2, eyes_tilt: -0.7, neck: -0.45}
  look_left: {eyes: 0.7, body: 0.3}
  look_right: {eyes: -0.7, body: -0.3}
  look_up: {eyes: -0.3, eyes_tilt: 0.6, neck: 0.15}
  invite: {brows: 0.35, lids: 0.6, eyes_tilt: 0.1, neck: 0.35} # to a child who has looked away for long
