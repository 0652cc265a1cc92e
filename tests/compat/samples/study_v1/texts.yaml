version: 1
validated: false
questionnaire:
  welcome: Show how much you agree.
  answers: ["No", Not much, In between, A bit, "Yes"]
  thanks: Thank you!
  not_saved: That was not saved.
  buttons: {start: Start, read: Read, back: Back, next: Next, skip: Skip, finish: Finish}
  items:
    - {measure: help, text: The robot helped me.}
    - {measure: help, text: The robot left me stuck., reverse: true}
consent: May your child take part?
assent: Would you like to play?
debrief: {everyone: Some robots made weak moves., weak_moves: "Yours made {count}.", no_weak_moves: Yours made none.}
