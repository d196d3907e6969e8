# The learners' benchmark again, on three matchups drawn at random from the roster.

seeds: [0, 1, 2]

matchups:
  - [hemlock, razorwing]
  - [stormtalon, valkyrie]
  - [night-scythe, doom-scythe]

vary:
  algo: [minimax-q, mmd, ppo, best-response]
