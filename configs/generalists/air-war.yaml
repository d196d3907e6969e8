# The built-in agent `generalist` of this game. It never meets the held-out battles.
#   flyer train configs/generalists/air-war.yaml --out runs/air-war

algo: self-play
game: air-war
settings:
  scenario: random:0-999
steps: 32_000_000
stages: 4
num_envs: 1024
steps_per_update: 40_960
exploration: 0.02
entropy: 0.003
hidden: [96, 64]
