# The built-in agent `generalist` of this game. It never meets the default scenario.
#   flyer train configs/generalists/aces-high.yaml --out runs/aces-high

algo: self-play
game: aces-high
settings: {attacker: dakkajet, defender: night-scythe, rounds: 2}
random_matchups: 150
steps: 4_000_000
stages: 1
num_envs: 1024
steps_per_update: 4096
exploration: 0.15
learning_rate: 0.003
momentum: 0.5
decay: 1.5
entropy: 0.01
magnet_weight: 0.015
magnet_rate: 0.04
trace: 0.3
sampled_share: 0.3
