# The paper gives the four motivational states, the dish, the needle, the feedback for yelling and hitting,
# and the rules for barking and growling. Everything else is ours.
goals:
  prevent_starvation: {base: 0.3, hunger: 0.9}
  quench_thirst: {base: 0.2, thirst: 0.9}
  avoid_pain: {base: 0.8, pain: 0.2}
  be_loved: 0.6
  play: {base: 0.7, fatigue: -0.7}

motivations:
  hunger: {urgent: 0.7}
  thirst: {urgent: 0.7}
  fatigue: {urgent: 0.7}
  pain: {urgent: 0.4, dreaded: true}

appeal: {ball: 0.4}

events:
  walk_to_garden: {by: user}
  walk_to_bedroom: {by: user}
  walk_to_kitchen: {by: user}
  walk_to_wardrobe: {by: user}
  walk_to_living_room: {by: user}
  open_cupboard: {by: user}
  close_cupboard: {by: user}
  look: {by: user}
  feed: {by: user, impact: {prevent_starvation: 1}, standard: 0.3, feedback: 3}
  give_water: {by: user, impact: {quench_thirst: 1}, standard: 0.3}
  take_dish: {by: user, impact: {prevent_starvation: -1}, standard: -0.5}
  throw_ball: {by: user, impact: {play: 0.9}}
  take_ball: {by: user, impact: {play: -0.7}, standard: -0.2}
  touch: {by: user, impact: {be_loved: 0.7}, feedback: 2}
  hit: {by: user, impact: {avoid_pain: -0.8, be_loved: -0.6}, standard: -0.3, feedback: -6}
  say_good_dog: {by: user, impact: {be_loved: 0.8}, feedback: 4}
  say_bad_dog: {by: user, impact: {be_loved: -0.6}, feedback: -2}
  show_needle: {by: user}
  prick: {by: user, impact: {avoid_pain: -0.6}}

  bark_at_user: {by: self}
  growl: {by: self}
  whimper: {by: self}
  hide: {by: self}
  wag_tail: {by: self}
  jump: {by: self}
  sniff: {by: self}
  play_with_ball: {by: self, impact: {play: 0.4}}
  look_for_food: {by: self}
  look_for_water: {by: self}
  lick_wounds: {by: self}
  sleep: {by: self}
  sit: {by: self}

behaviours:
  - {when: {anger: high, fear: medium}, event: take_dish, cause: user, then: growl}
  - {when: {anger: high, fear: high}, event: take_dish, cause: user, then: growl}
  - {when: {anger: high}, event: take_dish, cause: user, then: bark_at_user}
  - {when: {joy: high}, event: throw_ball, then: play_with_ball}
  - {when: {joy: medium}, event: throw_ball, then: play_with_ball}
  - {when: {pain: high}, then: lick_wounds}
  - {when: {pain: medium}, then: lick_wounds}
  - {when: {hunger: high}, then: look_for_food}
  - {when: {thirst: high}, then: look_for_water}
  - {when: {fatigue: high}, then: sleep}
  - {when: {fear: high}, then: hide}
  - {when: {fear: medium}, then: whimper}
  - {when: {distress: medium}, then: whimper}
  - {when: {joy: high}, then: jump}
  - {when: {joy: medium}, then: wag_tail}
  - {when: {hope: high}, then: sniff}
  - {when: {hope: medium}, then: sniff}

parameters:
  feedback_scale: 6
  negative_scale: 2
  likely: 0.4
