id: d-99-valkyrie
name: D-99 Valkyrie
factions: [Astra Militarum]
points: 125
role: attack
pursuit: 1
agility: 3
bs: 4
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
transport: true
rules: [grav_chute_insertion, combat_drop, deep_strike, scout, extra_armour, searchlight]
weapons:
  - {name: Multi-laser, range: 36, strength: 6, ap: 6, shots: 3}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use, ordnance]}
