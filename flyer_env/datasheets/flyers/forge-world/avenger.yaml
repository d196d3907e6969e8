id: avenger
name: Avenger Strike Fighter
factions: [Astra Militarum, Adepta Sororitas]
points: 150
role: strike_fighter
pursuit: 3
agility: 2
bs: 3
armour: {front: 12, side: 10, rear: 10}
hull_points: 2
rules: [strafing_run, deep_strike, supersonic, armoured_cockpit]
weapons:
  - {name: Avenger bolt cannon, range: 36, strength: 6, ap: 3, shots: 7}
  - {name: Lascannon, range: 48, strength: 9, ap: 2, count: 2}
  - {name: Defensive heavy stubber, range: 36, strength: 4, ap: 6, shots: 3, arc: rear, rules: [skyfire]}
optional_weapons:
  - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use, ordnance]}
