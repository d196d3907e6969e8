id: aquila
name: Aquila Lander
factions: [Astra Militarum]
points: 110
role: utility_craft
pursuit: 2
agility: 2
bs: 3
armour: {front: 11, side: 11, rear: 10}
hull_points: 3
hover: true
transport: true
rules: [deep_strike, supersonic]
weapons:
  - {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3}
optional_weapons:
  - {name: Multi-laser, range: 36, strength: 6, ap: 6, shots: 3}
  - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2}
