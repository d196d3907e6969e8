id: thunderbolt
name: Thunderbolt
factions: [Astra Militarum]
points: 180
role: fighter
pursuit: 4
agility: 3
bs: 3
armour: {front: 11, side: 11, rear: 10}
hull_points: 3
rules: [repair, deep_strike, supersonic, armoured_cockpit]
weapons:
  - {name: Twin-linked autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: [twin_linked]}
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
optional_weapons:
  - {name: Skystrike missile, range: 60, strength: 7, ap: 3, count: 6, rules: [air_to_air, heatseeker, one_use]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use, ordnance]}
