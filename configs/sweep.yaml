# Seeds × matchups × settings:  flyer sweep configs/sweep.yaml
# This one is the learners' benchmark. Run it again after a stop, and it skips what is finished.

base:                 # a training config, shared by every run
  game: dogfight

seeds: [0, 1, 2]

matchups:             # Attacker, Defender; leave out for games that take a scenario
  - [stormhawk, valkyrie]
  - [sun-shark, burna-bommer]
  - [stormraven, vendetta]

vary:                 # any field of the config, or setting of the game; every combination is run
  algo: [minimax-q, fitted-q, mmd, ppo, ppo-plain, best-response]
