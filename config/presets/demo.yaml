# `chess-buddy demo`: a scripted game, told in the terminal.
/**:
  ros__parameters:
    play: {pace: 1.5, seed: 1}
    run: {output: story}
    camera: {source: none}
    voice: {engine: none}
    web: {port: 0}
