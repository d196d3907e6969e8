id: stormraven
name: Stormraven Gunship
factions: [Space Marines, Blood Angels, Grey Knights]
points: 200
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 3
hover: true
transport: true
rules: [assault_vehicle, power_of_the_machine_spirit, skies_of_fury, ceramite_plating, rear_grapples]
weapons:
  - name: Twin-linked assault cannon
    range: 24
    strength: 6
    ap: 4
    shots: 4
    arc: turret
    rules: [rending, twin_linked]
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
  - name: Stormstrike missile
    range: 72
    strength: 8
    ap: 2
    shots: 1
    count: 4
    arc: hull
    rules: [concussive, one_use]
