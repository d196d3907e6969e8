id: fighta-bommer
name: Fighta-bommer
factions: [Orks]
points: 170
role: strike_fighter
pursuit: 3
agility: 2
bs: 2
armour: {front: 11, side: 10, rear: 10}
hull_points: 3
rules: [deep_strike, supersonic]
weapons:
  - {name: Twin-linked big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 4, rules: [twin_linked]}
  - {name: Twin-linked big shoota, range: 36, strength: 5, ap: 5, shots: 3, arc: turret, rules: [skyfire, twin_linked]}
  - {name: Rokkit, range: 72, strength: 8, ap: 3, count: 6, rules: [one_use]}
