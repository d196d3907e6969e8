id: stormwolf
name: Stormwolf
factions: [Space Wolves]
points: 215
role: attack
pursuit: 4
agility: 1
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 3
hover: true
transport: true
rules: [assault_vehicle, power_of_the_machine_spirit, ceramite_plating]
weapons:
  - name: Twin-linked helfrost cannon (focussed)
    range: 24
    strength: 8
    ap: 1
    shots: 1
    arc: turret
    rules: [helfrost, twin_linked]
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [twin_linked]
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    count: 2
    arc: hull
    rules: [twin_linked]
