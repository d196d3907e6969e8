# The built-in agent `generalist` of this game. It never meets the held-out battles.
#   flyer train configs/generalists/attack-run.yaml --out runs/attack-run

algo: self-play
game: attack-run
settings:
  scenario: random:0-999
steps: 18_000_000
stages: 3
num_envs: 1024
steps_per_update: 40_960
exploration: 0.02
entropy: 0.003
hidden: [96, 64]
