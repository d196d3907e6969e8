id: vampire-raider
name: Vampire Raider
factions: [Eldar Craftworlds, Eldar Corsairs]
points: 730
role: air_leviathan
pursuit: 4
agility: 3
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 12
hover: true
transport: true
invulnerable_save: 4
rules: [invincible_behemoth, strafing_run, supersonic, deep_strike, improved_holo_fields]
weapons:
  - {name: Twin-linked pulse laser, range: 48, strength: 8, ap: 2, shots: 2, count: 2, rules: [twin_linked]}
  - {name: Scatter laser, range: 36, strength: 6, ap: 6, shots: 4}
