id: attak-fighta
name: Attak Fighta
factions: [Orks]
points: 95
role: interceptor
pursuit: 4
agility: 2
bs: 2
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
rules: [deep_strike, supersonic]
weapons:
  - {name: Twin-linked big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 2, rules: [twin_linked]}
  - {name: Bomm, range: null, strength: 6, ap: 4, count: 2, rules: [blast, bomb, one_use]}
optional_weapons:
  - {name: Rokkit, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use]}
