# The built-in agent `generalist` of this game. It never meets the default scenario.
#   flyer train configs/generalists/aces-high.yaml --out runs/aces-high

algo: self-play
game: aces-high
settings: {attacker: dakkajet, defender: night-scythe, rounds: 2}
random_matchups: 40
steps: 1_000_000
stages: 1
num_envs: 256
steps_per_update: 2048
exploration: 0.1
exploring_starts: 0.3
decay: 1
entropy: 0.02
trace: 0.7
sampled_share: 0.3
