# The built-in agent `generalist`: one network for every flyer.
#   flyer train configs/generalist.yaml --out runs/generalist

algo: mmd
seed: 0
settings:
  matchups: all           # the roster's 576, on which it is graded
random_matchups: 2400     # and pairs of random datasheets, so that it plays flyers that it has not met

steps: 4_000_000_000
steps_per_update: 80_000
matchups_per_update: 8
stages: 40
hidden: [256, 256]
activation: relu
learning_rate: 0.0015
