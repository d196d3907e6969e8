# Each learner's defaults, where they differ from those of the config class.
# A small game, such as a Dogfight, is one in which the learners count what follows every pair of actions.
# For self-play, which counts nothing, it is any game whose states can be listed, since its steps are then cheap.
# Any other game is large. Those on a table are compiled, so a learner may have other defaults for them.

self-play:
  small:
    steps: 24_000_000
    stages: 12
    num_envs: 4096
    steps_per_update: 16_384
    exploration: 0.2
    exploring_starts: 0.5
    learning_rate: 0.006
    decay: 2
    momentum: 0
    entropy: 0.006
    magnet_weight: 0.015
    magnet_rate: 0.04
    trace: 0.3
    sampled_share: 0.3
  large: &self-play
    steps: 2_000_000
    stages: 10
    num_envs: 256
    steps_per_update: 6144
    exploration: 0.03
    learning_rate: 0.002
    decay: 1
    entropy: 0.025
    # In Dogfight 40,000 the critic is not shown what an Order will gain, so it must learn that from the later attack.
    trace: 0.97
    sampled_share: 0.5
  table:
    <<: *self-play
    steps: 22_000_000
    num_envs: 1536
    steps_per_update: 61_440
    exploration: 0.05
    learning_rate: 0.0015
    entropy: 0.01
    trace: 0.95

minimax-q:
  small: &minimax-q
    steps: 1_000_000_000
    steps_per_update: 4_000_000
    exploration: 0.5
    exploring_starts: 0.5
  large: *minimax-q

fitted-q:
  small: &fitted-q
    steps: 300_000_000
    steps_per_update: 1_000_000
    exploration: 0.3
    exploring_starts: 0.3
    hidden: [128, 128, 128]
    activation: relu
    learning_rate: 0.003
    decay: 1
    batch_size: 256
    epochs: 16
  large: *fitted-q

mmd:
  small:
    steps: 160_000_000
    steps_per_update: 16_000
    exploration: 0.2
    exploring_starts: 0.5
    hidden: [128, 128]
    learning_rate: 0.002
    decay: 1
    momentum: 0
    entropy: 0.003
    magnet_weight: 0.03
    magnet_rate: 0.01
  large:
    <<: &large-self-play
      steps: 1_000_000
      stages: 20
      steps_per_update: 4096
      hidden: [128, 128]
      learning_rate: 0.001
      decay: 1
      entropy: 0.01
      magnet_weight: 0.02
      magnet_rate: 0.05
      exploring_starts: 0.1
    clip: 1000
    epochs: 2

ppo:
  small:
    steps: 100_000_000
    steps_per_update: 25_000
    exploring_starts: 0.5
    learning_rate: 0.003
    decay: 2
    momentum: 0
    epochs: 1
    entropy: 0.01
    magnet_weight: 0.04
    magnet_rate: 0.02
  large: *large-self-play

ppo-plain:
  small:
    steps: 1_000_000
    num_envs: 256
  large:
    steps: 1_000_000
    stages: 20

best-response:
  small:
    steps: 3_000_000
    steps_per_update: 8192
    num_envs: 1024
    batch_size: 2048
    epochs: 2
    learning_rate: 0.003
    decay: 1
    # These keep it from settling on disengaging before it has learned to win the fight.
    entropy: 0.05
    exploring_starts: 0.5
  large:
    opponent: scripted
    steps: 5_000_000
    stages: 10
    num_envs: 1024
    steps_per_update: 16_384
    learning_rate: 0.003
    decay: 1
    entropy: 0.002
    trace: 0.8
    sampled_share: 1
