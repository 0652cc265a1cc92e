version: 1
play:
  child: Sample
  condition: adaptive_empathic
  side: white
  fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
  level: 0
  minutes: 0.0
  exercise: ''
  exercises: ''
  language: en
  seed: -1
  moves: ''
  pace: 2.0
  resume: false
run:
  output: brief
  once: false
  processes: grouped
  only: ''
  elsewhere: ''
  replay: ''
  rate: 1.0
  changed: ''
network:
  scope: loopback
  domain: -1
record:
  folder: ''
  pictures: false
camera:
  source: webcam
  device: 0
  video: ''
  topic: /image_raw
  rate: 10.0
face:
  model: ''
  layout: laptop
  mirrored: false
  rotation: 0
  backend: auto
  tasks_folder: ''
  hands: true
  window: 0.8
  learn_rest: true
  ros4hri: true
  ros4hri_pictures: false
valence:
  model: ''
  game_weight: 1.0
  gaze_weight: 1.0
  min_confidence: 0.2
  stale: 1.5
game:
  think_seconds: 1.0
  act_seconds: 6.0
  engine_seconds: 10.0
  offer_seconds: 25.0
  extra_seconds: 120.0
  advantage: 0.2
engine:
  path: ''
  nodes: 20000
  ponder: true
  habits: ''
  opponent: ''
  opponent_options: ''
  opponent_nodes: 20000
appraisal:
  model: flame
  goals: ''
  weights: ''
  anticipation: change
  surprise: 0.15
  game_mood: 0.7
  valence_wait: 0.3
  decay_interval: 2.0
empathy:
  policy: pooled
  threshold: 0.35
  cooldown: 1
  windows:
    encourage: 3.0
    scaffold: 6.0
    suggest: 5.0
    weak_move: 6.0
  fixed_window: 0.0
  confidence: 0.6
  distress_seconds: 20.0
expression:
  hold_seconds: 2.0
  idle_seconds: 2.0
  mood_weight: 0.7
speech:
  announce_moves: false
  praise: true
  hints: true
  review: true
  memory: true
  use_name: true
voice:
  engine: auto
  name: ''
  folder: ''
  speed: 0.9
  volume: 1.0
  player: auto
  stale: 10.0
web:
  host: 127.0.0.1
  port: 8765
  token: ''
  locked: false
board:
  port: ''
  settle: 0.5
  slide: 0.75
  castle: 2.5
  notice: 1.5
  lifted: 10.0
robot:
  body: none
  port: /dev/ttyACM0
  url: http://127.0.0.1:8000
  topic: ''
  joint_states: true
  speed: 1.0
  silence: 8.0
