id: barracuda
name: Barracuda
factions: [Tau Empire]
points: 130
role: strike_fighter
pursuit: 4
agility: 4
bs: 4
armour: {front: 11, side: 11, rear: 10}
hull_points: 2
rules: [agile, deep_strike, supersonic]
weapons:
  - {name: Ion cannon (standard), range: 60, strength: 7, ap: 3, shots: 3}
  - {name: Burst cannon, range: 18, strength: 5, ap: 5, shots: 4, count: 2, arc: turret, rules: [auto_targeting]}
  - {name: Twin-linked missile pod, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
optional_weapons:
  - {name: Seeker missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use]}
