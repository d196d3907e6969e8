id: stormfang
name: Stormfang Gunship
factions: [Space Wolves]
points: 220
role: fighter
pursuit: 4
agility: 1
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 3
hover: true
transport: true
rules: [power_of_the_machine_spirit, ceramite_plating]
weapons:
  - name: Helfrost destructor (focussed)
    range: 24
    strength: 8
    ap: 1
    shots: 1
    arc: hull
    rules: [helfrost, lance]
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    count: 2
    arc: hull
    rules: [twin_linked]
  - name: Stormstrike missile
    range: 72
    strength: 8
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [concussive, one_use]
