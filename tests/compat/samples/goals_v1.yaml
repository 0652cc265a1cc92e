# The buddy's character for the flame model. docs/flame.md explains each key.
# A level is a number, or `base` plus weighted variables.

variables:
  - rivalry    # 1 while the buddy competes, else 0
  - ahead      # the child's winning chances when above 0
  - behind     # and how far they are below 0
  # These hold for one event alone:
  - state      # the child's winning chances, -1 to 1
  - evolution  # their change since the last turn
  - loss       # what the child's move gave up
  - piece      # the worth of the piece that the buddy took; a queen is 1

goals:
  child_plays_well: {base: 0.8, behind: 0.2, rivalry: -1}
  child_enjoys_it: {base: 0.4, concern: 0.6, rivalry: -1}
  buddy_wins: {base: -0.2, rivalry: 1, ahead: 0.2}

motivations:
  # How unhappy the child looks. It leaves no room for the buddy's own small pleasures.
  concern: {urgent: 0.65, inhibits: [joy, pride, gratification, satisfaction, gloating]}

liking:
  child: {base: 1, rivalry: -1.8}

never: [anger, reproach, hate]

events:
  # A move says nothing of the buddy's last action: feedback comes from the face, if there is one.
  strong_move:
    by: child
    feedback: null
    expectation: 0.15
    impact:
      child_plays_well: {base: 0.5, evolution: 0.8}
      buddy_wins: {base: -0.5, evolution: -0.8}
    standard: {base: 0.2, evolution: 0.1}
    fortune: {child: {base: 0.5, evolution: 0.8}}
  sound_move:
    by: child
    feedback: null
    expectation: 0.6
    impact:
      child_plays_well: {base: 0.2, ahead: 0.1}
      buddy_wins: {base: -0.05, state: -0.4}
    fortune: {child: {base: 0.04, ahead: 0.3}}
  slip:
    by: child
    feedback: null
    expectation: 0.1
    impact:
      child_plays_well: -0.2
      buddy_wins: {base: 0.2, state: -0.1}
    fortune: {child: -0.2}
  mistake:
    by: child
    feedback: null
    expectation: 0.05
    impact:
      child_plays_well: -0.5
      child_enjoys_it: -0.2
      buddy_wins: 0.5
    fortune: {child: -0.5}
  blunder:
    by: child
    feedback: null
    expectation: 0.1
    impact:
      child_plays_well: {base: -0.7, loss: -0.3}
      child_enjoys_it: {base: -0.4, loss: -0.3}
      buddy_wins: {base: 0.6, loss: 0.3}
    fortune: {child: {base: -0.6, loss: -0.4}}

  # A helper's actions: the child's face teaches it what each is worth.
  reply: {by: self}
  capture:
    by: self
    impact: {child_enjoys_it: {piece: -0.4}}
    fortune: {child: {piece: -0.5}}
  gift:
    by: self
    impact: {child_enjoys_it: 0.3}
    standard: 0.1
  takeback:
    by: self
    impact: {child_plays_well: 0.4, child_enjoys_it: 0.5}
    standard: 0.2
    fortune: {child: 0.7}

  # A rival's actions.
  rival_reply: {by: self}
  rival_capture:
    by: self
    impact: {buddy_wins: {piece: 0.6}}
    standard: {piece: 0.3}
    fortune: {child: {piece: -0.5}}

  child_wins:
    impact: {child_plays_well: 1, child_enjoys_it: 1, buddy_wins: -1}
    fortune: {child: 1}
  buddy_wins:
    impact: {child_plays_well: -0.4, child_enjoys_it: -0.5, buddy_wins: 1}
    fortune: {child: -0.7}
  draw:
    impact: {child_plays_well: 0.3, child_enjoys_it: 0.3}
    fortune: {child: 0.3}
  unfinished: {}

# A behaviour is a manner of speaking: warm, playful or calm.
behaviours:
  - {when: {concern: high}, then: calm}
  - {when: {pity: high}, cause: child, then: calm}
  - {when: {pity: medium}, then: warm}
  - {when: {shame: medium}, cause: self, then: warm}
  - {when: {happy_for: high}, cause: child, then: playful}
  - {when: {relief: medium}, then: playful}

evaluation:
  rules:
    - {impact: highly_negative, importance: extremely_important, then: highly_undesired}
    - {impact: highly_negative, importance: slightly_important, then: slightly_undesired}
    - {impact: slightly_negative, importance: extremely_important, then: slightly_undesired}
    - {impact: slightly_negative, importance: slightly_important, then: slightly_undesired}
    - {impact: no_impact, then: neutral}
    - {importance: not_important, then: neutral}
    - {impact: slightly_positive, importance: slightly_important, then: slightly_desired}
    - {impact: slightly_positive, importance: extremely_important, then: slightly_desired}
    - {impact: highly_positive, importance: slightly_important, then: slightly_desired}
    - {impact: highly_positive, importance: extremely_important, then: highly_desired}

parameters:
  user: child
  anticipates: false  # it looks ahead once the child is to move
  likely: 0.15
  discount: 0.2
  negative_scale: 2.0
  floor: 0.05
