# The built-in agent `generalist` of this game. It never meets the held-out battles.
#   flyer train configs/generalists/altitude.yaml --out runs/altitude

algo: self-play
game: altitude
settings:
  scenario: random:0-399
steps: 14_000_000
stages: 7
num_envs: 1024
steps_per_update: 40_960
exploration: 0.02
entropy: 0.003
hidden: [96, 64]
