id: lightning
name: Lightning
factions: [Astra Militarum]
points: 145
role: strike_fighter
pursuit: 4
agility: 4
bs: 3
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
rules: [agile, deep_strike, supersonic, armoured_cockpit]
weapons:
  - {name: Long-barrelled autocannon, range: 72, strength: 7, ap: 4, shots: 2}
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
optional_weapons:
  - {name: Skystrike missile, range: 60, strength: 7, ap: 3, count: 6, rules: [air_to_air, heatseeker, one_use]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use, ordnance]}
