id: marauder-bomber
name: Marauder Bomber
factions: [Astra Militarum]
points: 400
role: air_leviathan
pursuit: 2
agility: 1
bs: 3
armour: {front: 11, side: 11, rear: 10}
hull_points: 9
rules: [invincible_behemoth]
weapons:
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, arc: turret, rules: [twin_linked]}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, arc: rear, rules: [twin_linked]}
  - {name: Heavy bomb cluster, range: null, strength: 6, ap: 4, count: 4,
     rules: [blast, bomb, one_use], blast_size: apocalyptic}
