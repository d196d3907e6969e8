id: stormtalon
name: Stormtalon Gunship
factions: [Space Marines]
points: 110
role: attack
pursuit: 3
agility: 3
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 2
hover: true
rules: [strafing_run, vectored_afterburners, ceramite_plating]
weapons:
  - name: Twin-linked assault cannon
    range: 24
    strength: 6
    ap: 4
    shots: 4
    arc: turret
    rules: [rending, twin_linked]
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
