id: sun-shark
name: AX39 Sun Shark Bomber
factions: [Tau Empire]
points: 160
role: bomber
pursuit: 2
agility: 2
bs: 3
armour: {front: 11, side: 10, rear: 10}
hull_points: 3
rules: [pulse_bomb_generator]
weapons:
  - name: Missile pod
    range: 36
    strength: 7
    ap: 4
    shots: 2
    arc: turret
  - name: Seeker missile
    range: 72
    strength: 8
    ap: 3
    shots: 1
    count: 2
    arc: hull
    rules: [one_use]
  - name: Networked markerlight
    range: 36
    strength: null
    shots: 1
    arc: hull
    rules: [markerlight]
  - name: Pulse bomb
    range: null
    strength: 5
    ap: 5
    shots: 1
    arc: hull
    rules: [blast, bomb, one_use]
    blast_size: large
  - name: Twin-linked ion rifle (standard)
    range: 30
    strength: 7
    ap: 4
    shots: 1
    count: 2
    arc: turret
    bs: 2
    rules: [interceptor_drone, rapid_fire, skyfire, twin_linked]
