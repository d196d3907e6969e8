# Self-play PPO on one Dogfight:  flyer train configs/ppo.yaml --out runs/ppo
# Every field is optional, and a flag overrides it. docs/training.md lists them all.

algo: ppo             # or mmd, minimax-q, fitted-q, ppo-plain, best-response
game: dogfight
seed: 0

settings:             # the game's own arguments
  attacker: stormhawk # a roster id, a datasheet's path (relative to this file), a list of them, or "all"
  defender: valkyrie
  damage_weight: 0.5  # what all of a flyer's hull points are worth; a kill is 1

# What makes self-play converge. Set one to 0 to see how little works without it.
# magnet_weight: 0.04
# exploring_starts: 0.5
