id: hell-talon
name: Hell Talon
factions: [Chaos Space Marines]
points: 160
role: strike_fighter
pursuit: 4
agility: 4
bs: 3
armour: {front: 10, side: 10, rear: 10}
hull_points: 4
invulnerable_save: 5
rules: [supersonic, baleful_aberration, strafing_run, deep_strike]
weapons:
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
  - {name: Reaper autocannon, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
  - {name: Pyrax incendiary bomb, range: null, strength: 5, ap: 4, count: 8,
     rules: [blast, bomb, ignores_cover, one_use]}
