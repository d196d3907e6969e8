id: voidraven
name: Voidraven Bomber
factions: [Dark Eldar, Ynnari]
points: 160
role: bomber
pursuit: 5
agility: 4
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [night_vision, supersonic]
weapons:
  - name: Void lance
    range: 36
    strength: 9
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [lance]
  - name: Void mine
    range: null
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [blast, bomb, lance, one_use]
    blast_size: large
