id: remora
name: DX-6 Remora
factions: [Tau Empire]
points: 90
role: strike_fighter
pursuit: 3
agility: 4
bs: 3
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
hover: true
rules: [shrouded, deep_strike, blacksun_filter]
weapons:
  - {name: Twin-linked long-barrelled burst cannon, range: 36, strength: 5, ap: 5, shots: 6, rules: [twin_linked]}
  - {name: Seeker missile, range: 72, strength: 8, ap: 3, count: 2, rules: [one_use]}
  - {name: Networked markerlight, range: 36, strength: null, rules: [markerlight]}
