id: warkopta
name: Warkopta
factions: [Orks]
points: 65
role: attack
pursuit: 1
agility: 2
bs: 2
armour: {front: 10, side: 10, rear: 10}
hull_points: 2
transport: true
rules: [open_topped]
weapons:
  - {name: Big shoota, range: 36, strength: 5, ap: 5, shots: 3}
  - {name: Twin-linked deffgun, range: 48, strength: 7, ap: 4, shots: D3, rules: [twin_linked]}
