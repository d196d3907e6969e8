# The learners' benchmark again, on matchups that were drawn at random after the defaults were chosen.

seeds: [0, 1, 2]

matchups:
  - [hemlock, razorwing]
  - [stormtalon, valkyrie]
  - [night-scythe, doom-scythe]

vary:
  algo: [minimax-q, mmd, ppo, best-response]
