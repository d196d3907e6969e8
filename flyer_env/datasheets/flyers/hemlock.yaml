id: hemlock
name: Hemlock Wraithfighter
factions: [Eldar Craftworlds, Ynnari]
points: 185
role: attack
pursuit: 5
agility: 4
bs: 4
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [psychic_pilot, vector_dancer, mindshock_pod, spirit_stones]
weapons:
  - name: Heavy D-scythe
    range: 18
    strength: D
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [blast, distort_scythe]
