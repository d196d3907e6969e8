id: raven
name: Raven Strike Fighter
factions: [Dark Eldar]
points: 205
role: strike_fighter
pursuit: 5
agility: 4
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
rules: [evasive, sky_assassin, night_vision, deep_strike, supersonic, vector_dancer, strafing_run]
weapons:
  - {name: Twin-linked dark lance, range: 36, strength: 8, ap: 2, rules: [lance, twin_linked]}
  - {name: Splinterstorm cannon, range: 36, strength: 1, ap: 5, shots: 10, rules: [poisoned]}
