id: night-shroud
name: Night Shroud Bomber
factions: [Necrons]
points: 225
role: bomber
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
rules: [living_metal, supersonic, deep_strike]
weapons:
  - {name: Twin-linked tesla destructor, range: 24, strength: 7, shots: 4, rules: [tesla, twin_linked]}
  - {name: Death sphere, range: null, strength: 10, ap: 1, count: 5,
     rules: [blast, blind, bomb, one_use, pinning], blast_size: large}
