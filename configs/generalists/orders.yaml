# The built-in agent `generalist` of this game. It never meets the default scenario.
#   flyer train configs/generalists/orders.yaml --out runs/orders

algo: self-play
game: orders
settings: {scenario: {turns: 2, first: [dakkajet], second: [valkyrie]}}
random_matchups: 200
steps: 4_500_000
stages: 1
hidden: [48]
# The one scenario above is small, so the defaults for a large game are repeated here.
num_envs: 256
steps_per_update: 6144
exploration: 0.03
exploring_starts: 0
learning_rate: 0.002
momentum: 0.9
decay: 1
entropy: 0.025
magnet_weight: 0
trace: 0.97
sampled_share: 0.5
