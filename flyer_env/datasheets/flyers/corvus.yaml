id: corvus
name: Corvus Blackstar
factions: [Deathwatch]
points: 180
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 11}
hull_points: 3
hover: true
transport: true
rules: [assault_vehicle, ceramite_plating]
weapons:
  - name: Twin-linked assault cannon
    range: 24
    strength: 6
    ap: 4
    shots: 4
    arc: hull
    rules: [rending, twin_linked]
  - name: Stormstrike missile
    range: 72
    strength: 8
    ap: 2
    shots: 1
    count: 4
    arc: hull
    rules: [concussive, one_use]
  - name: Blackstar cluster launcher (frag)
    range: null
    strength: 4
    ap: 6
    shots: 1
    arc: hull
    rules: [blast, bomb]
    blast_size: large
