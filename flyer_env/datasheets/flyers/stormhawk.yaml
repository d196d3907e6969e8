id: stormhawk
name: Stormhawk Interceptor
factions: [Space Marines]
points: 125
role: fighter
pursuit: 3
agility: 3
bs: 4
armour: {front: 12, side: 11, rear: 11}
hull_points: 2
rules: [supersonic, high_altitude_fighter, ceramite_plating, infernum_halo_launcher]
weapons:
  - name: Twin-linked assault cannon
    range: 24
    strength: 6
    ap: 4
    shots: 4
    arc: hull
    rules: [rending, twin_linked]
  - name: Las-talon
    range: 24
    strength: 9
    ap: 2
    shots: 2
    arc: hull
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
