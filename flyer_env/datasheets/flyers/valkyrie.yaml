id: valkyrie
name: Valkyrie
factions: [Astra Militarum, Militarum Tempestus]
points: 125
role: attack
pursuit: 1
agility: 3
bs: 3
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
transport: true
rules: [grav_chute_insertion, extra_armour, searchlight]
weapons:
  - name: Multi-laser
    range: 36
    strength: 6
    ap: 6
    shots: 3
    arc: hull
  - name: Hellstrike missile
    range: 72
    strength: 8
    ap: 3
    shots: 1
    count: 2
    arc: hull
    rules: [one_use, ordnance]
