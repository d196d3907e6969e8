id: doom-scythe
name: Doom Scythe
factions: [Necrons]
points: 160
role: attack
pursuit: 4
agility: 2
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 3
rules: [living_metal, supersonic]
weapons:
  - name: Death ray
    range: 24
    strength: 10
    ap: 1
    shots: 1
    arc: hull
    rules: [blast, lance]
  - name: Twin-linked tesla destructor
    range: 24
    strength: 7
    shots: 4
    arc: hull
    rules: [tesla, twin_linked]
