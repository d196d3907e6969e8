id: nightwing
name: Nightwing
factions: [Eldar Craftworlds, Eldar Corsairs]
points: 125
role: interceptor
pursuit: 5
agility: 5
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
rules: [agile, deep_strike, stealth, supersonic, vector_dancer]
weapons:
  - {name: Shuriken cannon, range: 24, strength: 6, ap: 5, shots: 3, count: 2, rules: [bladestorm]}
  - {name: Bright lance, range: 36, strength: 8, ap: 2, count: 2, rules: [lance]}
