id: crimson-hunter
name: Crimson Hunter
factions: [Eldar Craftworlds, Ynnari]
points: 140
role: fighter
pursuit: 5
agility: 5
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [skyhunter, vector_dancer]
weapons:
  - name: Bright lance
    range: 36
    strength: 8
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [lance]
  - name: Pulse laser
    range: 48
    strength: 8
    ap: 2
    shots: 2
    arc: hull
