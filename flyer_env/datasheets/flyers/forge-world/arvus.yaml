id: arvus
name: Arvus Lighter
factions: [Astra Militarum]
points: 75
role: utility_craft
pursuit: 1
agility: 1
bs: 3
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
hover: true
transport: true
rules: [deep_strike, improvised_weapon_mount]
weapons: []
optional_weapons:
  - {name: Twin-linked multi-laser, range: 36, strength: 6, ap: 6, shots: 3, rules: [twin_linked]}
  - {name: Twin-linked autocannon, range: 48, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use, ordnance]}
