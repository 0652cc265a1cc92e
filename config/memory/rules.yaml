# What to practise. Every rule is applied to every theme, with its name in place of THEME.
# The facts come from the latest five games. Each is known either way, so `not` may precede it:
#   THEME slipped lately | slipped more than once | slipped last game | was picked by the review
#   THEME was found since | was found twice since   (without a hint, in games after the last slip)

# Lichess themes, each with its priority: the basics come first.
themes:
  hangingPiece: 1.0
  mateIn1: 1.0
  fork: 0.95
  stalemate: 0.9
  pin: 0.85
  skewer: 0.8
  promotion: 0.75
  discoveredAttack: 0.7

rules:
  - {when: [THEME slipped more than once], then: THEME is hard}
  - {when: [THEME slipped last game], then: THEME is hard}
  - {when: [THEME was picked by the review], then: THEME is hard}
  - {when: [THEME slipped lately, not THEME was found since], then: THEME is hard}
  - {when: [THEME was found twice since, not THEME was picked by the review], then: THEME is learned}
  - {when: [not THEME was found twice since], then: not THEME is learned}
  - {when: [THEME was picked by the review], then: not THEME is learned}
  - {when: [THEME is hard, not THEME is learned], then: THEME needs practice}
goal: THEME needs practice

# The buddy's concern about each theme is an internal state from 0 to 1. Of the themes that need
# practice and pass the threshold, the highest concern times priority wins.
slip: 0.5 # raises it
review: 0.3 # raises it
find: 0.1 # lowers it
fading: 0.3 # the share that goes with each game
threshold: 0.1
