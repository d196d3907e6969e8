id: phoenix
name: Phoenix
factions: [Eldar Craftworlds, Eldar Corsairs]
points: 205
role: strike_fighter
pursuit: 5
agility: 4
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [deep_strike, stealth, strafing_run, supersonic, vector_dancer]
weapons:
  - {name: Shuriken cannon, range: 24, strength: 6, ap: 5, shots: 3, count: 2, rules: [bladestorm]}
  - {name: Pulse laser, range: 48, strength: 8, ap: 2, shots: 2}
  - {name: Phoenix missile launcher, range: 48, strength: 5, ap: 3, shots: 3, count: 2}
