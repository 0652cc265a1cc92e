version: 1
play:
  exercise: study
  level: 3
