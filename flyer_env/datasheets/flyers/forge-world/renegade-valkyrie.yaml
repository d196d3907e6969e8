id: renegade-valkyrie
name: Renegade Valkyrie
factions: [Renegades and Heretics]
points: 115
role: attack
pursuit: 1
agility: 3
bs: 2
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
transport: true
rules: [deep_strike, grav_chute_insertion, extra_armour, searchlight]
weapons:
  - {name: Twin-linked multi-laser, range: 36, strength: 6, ap: 6, shots: 3, rules: [twin_linked]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use, ordnance]}
