id: dakkajet
name: Dakkajet
factions: [Orks]
points: 110
role: fighter
pursuit: 4
agility: 2
bs: 2
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [strafing_run, supersonic, waaagh_plane]
weapons:
  - name: Twin-linked supa shoota
    range: 36
    strength: 6
    ap: 4
    shots: 3
    count: 2
    arc: hull
    rules: [twin_linked]
