id: hell-blade
name: Hell Blade
factions: [Chaos Space Marines]
points: 100
role: interceptor
pursuit: 5
agility: 3
bs: 3
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
invulnerable_save: 5
rules: [unnatural_predator, deep_strike, supersonic, baleful_aberration]
weapons:
  - {name: Reaper autocannon, range: 36, strength: 7, ap: 4, shots: 2, count: 2, rules: [twin_linked]}
