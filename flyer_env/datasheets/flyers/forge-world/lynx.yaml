id: lynx
name: Lynx
factions: [Eldar Craftworlds, Eldar Corsairs]
points: 255
role: attack
pursuit: 2
agility: 1
bs: 4
armour: {front: 12, side: 12, rear: 11}
hull_points: 5
hover: true
rules: [lynx_sky_hunter, deep_strike]
weapons:
  - {name: Lynx pulsar (salvo), range: 24, strength: D, ap: 2, shots: 3, rules: [ordnance, twin_linked]}
  - {name: Shuriken cannon, range: 24, strength: 6, ap: 5, shots: 3, rules: [bladestorm]}
