id: marauder-destroyer
name: Marauder Destroyer
factions: [Astra Militarum]
points: 425
role: air_leviathan
pursuit: 3
agility: 1
bs: 3
armour: {front: 11, side: 11, rear: 10}
hull_points: 9
rules: [invincible_behemoth, strafing_run]
weapons:
  - {name: Twin-linked autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 3, rules: [twin_linked]}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, arc: turret, rules: [twin_linked]}
  - {name: Twin-linked assault cannon, range: 24, strength: 6, ap: 4, shots: 4, arc: rear,
     rules: [rending, twin_linked]}
  - {name: Heavy bomb cluster, range: null, strength: 6, ap: 4, count: 3,
     rules: [blast, bomb, one_use], blast_size: apocalyptic}
optional_weapons:
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 8, rules: [one_use, ordnance]}
