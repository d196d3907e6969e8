id: manta
name: Manta
factions: [Tau Empire]
points: 2000
role: air_leviathan
pursuit: 4
agility: 1
bs: 4
armour: {front: 13, side: 12, rear: 11}
hull_points: 30
hover: true
transport: true
invulnerable_save: 4
rules: [invincible_behemoth, aa_fire, energy_shield, blacksun_filter]
weapons:
  - {name: Heavy railgun (solid shot), range: 110, strength: D, ap: 1, count: 2, rules: [primary_weapon]}
  - {name: Twin-linked long-barrelled ion cannon, range: 90, strength: 7, ap: 3, shots: 3, count: 3,
     rules: [twin_linked]}
  - {name: Long-barrelled burst cannon, range: 36, strength: 5, ap: 5, shots: 6, count: 16, arc: turret}
  - {name: Seeker missile, range: 72, strength: 8, ap: 3, count: 10, rules: [one_use]}
  - {name: Twin-linked missile pod, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
  - {name: Networked markerlight, range: 36, strength: null, rules: [markerlight]}
