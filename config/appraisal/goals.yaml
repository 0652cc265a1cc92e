# The buddy's character for the flame model. docs/flame.md explains each key.
# A level is a number, or `base` plus weighted variables.

variables:
  - rivalry    # 1 while the buddy competes, else 0
  - state      # the child's winning chances, -1 to 1; a forced mate is -1 or 1
  - ahead      # those chances when above 0
  - behind     # and how far they are below 0
  - lost       # 1 when they are -0.6 or less
  - won        # 1 when they are 0.6 or more
  # These hold for one event alone:
  - evolution  # their change since the last turn
  - loss       # what the child's move gave up
  - reprieve   # 1 if that move has opened a game that the buddy's side had lost
  - piece      # the worth of the piece that the buddy took; a queen is 1

goals:
  child_has_a_chance: {base: 0.8, rivalry: -1}
  child_plays_well: {base: 0.8, rivalry: -1}
  child_enjoys_it: {base: 0.4, concern: 0.6, upset: 0.6, rivalry: -1}
  buddy_wins: {base: -0.2, rivalry: 1, ahead: 0.2}

# Once the position all but decides these, the buddy hopes for or fears the result, and not the next move.
likelihoods:
  child_has_a_chance: {base: 0.5, state: 0.5}
  buddy_wins: {base: 0.5, state: -0.5}

motivations:
  # How unhappy the child seems, by face and game. It leaves no room for the buddy's own small pleasures.
  concern: {urgent: 0.65, inhibits: [joy, pride, gratification, satisfaction, gloating]}
  # The rest are 0 or 1. They end the pleasures that are left over from earlier, or that were learned.
  losing: # the buddy's side is clearly losing
    inhibits: [joy, hope, satisfaction, happy_for, gloating, pride, gratification, gratitude, love]
  mated: {inhibits: [admiration, relief]} # its side faces a forced mate
  upset: # the child's face alone looks upset
    inhibits: [joy, hope, satisfaction, happy_for, pride, gratification, gratitude, love, admiration, relief]

liking:
  child: {base: 1, rivalry: -1.9}
appeal:
  child: {base: 0.45, rivalry: -0.45}

never: [anger, reproach, hate]

events:
  # A move has no feedback of its own on the buddy's last action: the child's face and play give that.
  strong_move:
    by: child
    feedback: null
    expectation: 0.15
    impact:
      child_has_a_chance: {evolution: 0.6}
      child_plays_well: {base: 0.5, evolution: 0.6}
      child_enjoys_it: {upset: -0.8}
      buddy_wins: {base: -0.5, evolution: -0.8}
    standard: {base: 0.15, evolution: 0.1, behind: 0.4, reprieve: -0.15, rivalry: -0.15}
    fortune: {child: {base: 0.35, evolution: 0.4, state: 0.2, reprieve: -0.6, upset: -1.3}}
  sound_move: # good news only as far as the position is
    by: child
    feedback: null
    expectation: 0.6
    impact:
      child_has_a_chance: {behind: -0.3, lost: -0.25}
      child_plays_well: {base: 0.2, ahead: 0.1, behind: -0.1, lost: -0.1, upset: -0.2}
      child_enjoys_it: {upset: -0.3}
      buddy_wins: {base: -0.05, state: -0.4}
    fortune: {child: {base: 0.04, ahead: 0.4, behind: -0.12, lost: -0.23, upset: -0.8}}
  good_defence:
    by: child
    feedback: null
    expectation: 0.1
    impact: {buddy_wins: -0.2}
    standard: {base: 0.5, evolution: 0.8, rivalry: -0.2}
    fortune: {child: {upset: -0.6}}
  slip:
    by: child
    feedback: null
    expectation: 0.1
    impact:
      child_has_a_chance: {lost: -0.4}
      child_plays_well: -0.2
      buddy_wins: {base: 0.2, state: -0.1, won: -0.3}
    fortune: {child: {base: -0.2, lost: -0.25, won: 0.2, upset: -0.4}}
  mistake:
    by: child
    feedback: null
    expectation: 0.05
    impact:
      child_has_a_chance: {lost: -0.6}
      child_plays_well: -0.5
      child_enjoys_it: -0.2
      buddy_wins: {base: 0.5, won: -0.6}
    fortune: {child: {base: -0.5, won: 0.3, upset: -0.3}}
  blunder:
    by: child
    feedback: null
    expectation: 0.1
    impact:
      child_has_a_chance: {lost: -0.8}
      child_plays_well: {base: -0.7, loss: -0.3}
      child_enjoys_it: {base: -0.4, loss: -0.3}
      buddy_wins: {base: 0.6, loss: 0.3, won: -0.8}
    fortune: {child: {base: -0.6, loss: -0.4, won: 0.3, rivalry: -0.1}}

  child_upset: # between moves
    impact: {child_enjoys_it: -0.4}
    fortune: {child: -0.6}

  # A helper's actions: the child teaches it what each is worth.
  reply: {by: self}
  capture:
    by: self
    impact: {child_enjoys_it: {piece: -0.4}}
    fortune: {child: {piece: -0.5}}
  gift:
    by: self
    impact: {child_enjoys_it: {base: 0.3, lost: -0.3}}
    standard: {base: 0.1, lost: -0.1}
  takeback:
    by: self
    impact: {child_plays_well: {base: 0.4, lost: -0.4}, child_enjoys_it: {base: 0.5, lost: -0.5}}
    standard: {base: 0.2, lost: -0.2}
    fortune: {child: {base: 0.6, lost: -0.6}}

  # A rival's actions.
  rival_reply: {by: self}
  rival_capture:
    by: self
    impact: {buddy_wins: {piece: 0.6}}
    standard: {piece: 0.3}
    fortune: {child: {piece: -0.5}}

  child_wins:
    impact: {child_has_a_chance: 1, child_plays_well: 1, child_enjoys_it: 1, buddy_wins: -1}
    fortune: {child: 1}
  buddy_wins:
    impact: {child_has_a_chance: -1, child_enjoys_it: -0.5, buddy_wins: 1}
    fortune: {child: -0.8}
  draw:
    impact: {child_plays_well: 0.3, child_enjoys_it: 0.3}
    fortune: {child: 0.3}
  unfinished: {}
  puzzle_failed: # she tried: a little sorry for her, and nothing for a rival to gloat over
    fortune: {child: {base: -0.35, rivalry: 0.35}}

# A behaviour is a manner of speaking: warm, playful or calm.
behaviours:
  - {when: {concern: high}, then: calm}
  - {when: {upset: high}, then: calm}
  - {when: {pity: high}, cause: child, then: calm}
  - {when: {pity: medium}, then: warm}
  - {when: {fear: high}, then: calm}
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
  likely: 0.3
  discount: 0.2
  positive_scale: 2.7
  floor: 0.05
  mood_window: 3
  feedback_scale: 0.5
  conditioned: [pity, distress, gloating]  # what taking a piece can bring back
