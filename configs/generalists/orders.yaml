# The built-in agent `generalist` of this game. It never meets the default scenario.
#   flyer train configs/generalists/orders.yaml --out runs/orders

algo: self-play
game: orders
settings: {scenario: {turns: 2, first: [dakkajet], second: [valkyrie]}}
random_matchups: 40
steps: 600_000
stages: 1
num_envs: 256
steps_per_update: 2048
exploration: 0.1
exploring_starts: 0.3
decay: 1
entropy: 0.02
trace: 0.7
sampled_share: 0.3
