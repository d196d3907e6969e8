id: chaos-storm-eagle
name: Chaos Storm Eagle
factions: [Chaos Space Marines]
points: 205
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
hover: true
transport: true
rules: [deep_strike, assault_vehicle, ceramite_plating]
weapons:
  - {name: Vengeance launcher, range: 48, strength: 5, ap: 4, shots: 2, rules: [blast], blast_size: large}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, rules: [twin_linked]}
optional_weapons:
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, count: 2, rules: [twin_linked]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use, ordnance]}
  - {name: Twin-linked multi-melta, range: 24, strength: 8, ap: 1, rules: [melta, twin_linked]}
