id: nephilim
name: Nephilim Jetfighter
factions: [Dark Angels]
points: 170
role: fighter
pursuit: 3
agility: 3
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 3
rules: [missile_lock, ravenwing, strafing_run, unrelenting_hunter]
weapons:
  - name: Avenger mega bolter
    range: 48
    strength: 6
    ap: 4
    shots: 5
    arc: hull
  - name: Twin-linked heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
  - name: Blacksword missile
    range: 36
    strength: 7
    ap: 3
    shots: 1
    count: 6
    arc: hull
    rules: [dogfight_missile, one_use]
