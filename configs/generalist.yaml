# The Dogfight's built-in agent `generalist`: one network for every flyer. It needs about 9 GB of memory.
#   flyer train configs/generalist.yaml --out runs/generalist

algo: fitted-q
seed: 0
settings:
  matchups: all           # the roster's 576, on which it is graded
  full_view: true
random_matchups: 9000     # and pairs of random datasheets, so that it plays flyers that it has not met

steps: 5_000_000_000
steps_per_update: 6_250_000
matchups_per_update: 100
epochs: 100
batch_size: 384
stages: 2
hidden: [160, 160, 160]
learning_rate: 0.002
