id: heldrake
name: Heldrake
factions: [Chaos Space Marines, Khorne Daemonkin]
points: 170
role: attack
pursuit: 2
agility: 4
bs: 3
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
invulnerable_save: 5
rules: [aerial_strike, daemonforge, daemonic_possession, it_will_not_die, meteoric_descent]
weapons:
  - name: Hades autocannon
    range: 36
    strength: 8
    ap: 4
    shots: 4
    arc: hull
    rules: [pinning]
