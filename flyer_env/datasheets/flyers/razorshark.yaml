id: razorshark
name: AX3 Razorshark Strike Fighter
factions: [Tau Empire]
points: 145
role: attack
pursuit: 3
agility: 3
bs: 3
armour: {front: 11, side: 10, rear: 10}
hull_points: 3
weapons:
  - name: Burst cannon
    range: 18
    strength: 5
    ap: 5
    shots: 4
    arc: hull
  - name: Quad ion turret (standard)
    range: 30
    strength: 7
    ap: 4
    shots: 4
    arc: turret
  - name: Seeker missile
    range: 72
    strength: 8
    ap: 3
    shots: 1
    count: 2
    arc: hull
    rules: [one_use]
