# The built-in agent `generalist`: one network for every flyer.
#   flyer train configs/generalist.yaml --out runs/generalist

algo: fitted-q
seed: 0
settings:
  matchups: all           # the roster's 576, on which it is graded
random_matchups: 4000     # and pairs of random datasheets, so that it plays flyers that it has not met

steps: 8_000_000_000
steps_per_update: 3_200_000
matchups_per_update: 16
epochs: 40
stages: 20
hidden: [192, 192, 192]
learning_rate: 0.002
