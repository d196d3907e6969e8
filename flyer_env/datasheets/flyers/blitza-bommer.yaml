id: blitza-bommer
name: Blitza-bommer
factions: [Orks]
points: 135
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
  - name: Big shoota
    range: 36
    strength: 5
    ap: 5
    shots: 3
    arc: turret
    bs: 3
  - name: Boom bomb
    range: null
    strength: 7
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [armourbane, blast, bomb, one_use]
    blast_size: large
