id: razorwing
name: Razorwing Jetfighter
factions: [Dark Eldar, Ynnari]
points: 130
role: fighter
pursuit: 5
agility: 5
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [night_vision, supersonic]
weapons:
  - name: Disintegrator cannon
    range: 36
    strength: 5
    ap: 2
    shots: 3
    count: 2
    arc: hull
  - name: Monoscythe missile
    range: 48
    strength: 6
    ap: 5
    shots: 1
    count: 4
    arc: hull
    rules: [blast, one_use]
    blast_size: large
  - name: Twin-linked splinter rifle
    range: 24
    strength: 1
    ap: 5
    shots: 1
    arc: hull
    rules: [poisoned, rapid_fire, twin_linked]
