id: tiger-shark-ax-1-0
name: Tiger Shark AX-1-0
factions: [Tau Empire]
points: 660
role: attack
pursuit: 4
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 10}
hull_points: 6
rules: [invincible_behemoth, supersonic, strafing_run]
weapons:
  - {name: Twin-linked heavy railgun (solid shot), range: 110, strength: D, ap: 1, rules: [primary_weapon, twin_linked]}
  - {name: Burst cannon, range: 18, strength: 5, ap: 5, shots: 4, count: 2}
  - {name: Twin-linked missile pod, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
  - {name: Networked markerlight, range: 36, strength: null, rules: [markerlight]}
optional_weapons:
  - {name: Seeker missile, range: 72, strength: 8, ap: 3, count: 6, rules: [one_use]}
