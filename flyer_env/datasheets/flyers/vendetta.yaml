id: vendetta
name: Vendetta
factions: [Astra Militarum]
points: 170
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
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    count: 3
    arc: hull
    rules: [twin_linked]
