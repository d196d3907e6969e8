id: dark-talon
name: Ravenwing Dark Talon
factions: [Dark Angels]
points: 160
role: attack
pursuit: 3
agility: 3
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 3
hover: true
rules: [ravenwing, strafing_run]
weapons:
  - name: Hurricane bolter
    range: 24
    strength: 4
    ap: 5
    shots: 3
    count: 2
    arc: hull
    rules: [rapid_fire, twin_linked]
  - name: Rift cannon
    range: 18
    strength: 10
    ap: 2
    shots: 1
    arc: hull
    rules: [blast, blind, rift_vortex]
  - name: Stasis bomb
    range: null
    strength: 4
    ap: 5
    shots: 1
    arc: hull
    rules: [blast, bomb, one_use, vast_stasis_anomaly]
    blast_size: large
