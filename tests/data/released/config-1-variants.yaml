format_version: 1
algo: minimax-q
game: dogfight
settings:
  attacker:
    based_on: vendetta
    rules: [Stealth]
    weapons: [Twin-linked lascannon, Heavy bolter]
  defender:
    based_on: stormhawk
    weapons:
    - {name: 2x Twin-linked autocannon, range: '48', strength: '7', shots: '2'}
random_matchups: 0
opponent: blind
seed: 0
steps: 2000
stages: 1
exploring_starts: 0.5
exploration: 0.5
steps_per_update: 4000000
matchups_per_update: 8
num_envs: 64
hidden: [64, 64]
activation: tanh
learning_rate: 0.0003
decay: 0.0
momentum: 0.9
batch_size: 1024
epochs: 4
clip: 0.2
entropy: 0.0
magnet_weight: 0.0
magnet_rate: 0.0
device: cpu
threads: 1
