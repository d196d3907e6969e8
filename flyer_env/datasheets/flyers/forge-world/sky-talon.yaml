id: sky-talon
name: Valkyrie Sky Talon
factions: [Astra Militarum]
points: 70
role: utility_craft
pursuit: 2
agility: 2
bs: 3
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
rules: [vector_dancer, sky_lift, combat_drop, deep_strike, extra_armour, searchlight]
weapons:
  - {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use, ordnance]}
