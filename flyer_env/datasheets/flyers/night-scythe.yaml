id: night-scythe
name: Night Scythe
factions: [Necrons]
points: 130
role: attack
pursuit: 4
agility: 2
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 3
transport: true
rules: [living_metal, supersonic, invasion_beams]
weapons:
  - name: Twin-linked tesla destructor
    range: 24
    strength: 7
    shots: 4
    arc: hull
    rules: [tesla, twin_linked]
