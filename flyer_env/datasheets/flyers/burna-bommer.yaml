id: burna-bommer
name: Burna-bommer
factions: [Orks]
points: 115
role: bomber
pursuit: 3
agility: 2
bs: 2
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [supersonic, waaagh_plane]
weapons:
  - name: Twin-linked supa shoota
    range: 36
    strength: 6
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
  - name: Twin-linked big shoota
    range: 36
    strength: 5
    ap: 5
    shots: 3
    arc: turret
    rules: [twin_linked]
    bs: 3
  - name: Burna bomb
    range: null
    strength: 5
    ap: 4
    shots: 1
    count: 2
    arc: hull
    rules: [blast, bomb, ignores_cover, one_use]
    blast_size: large
