name: Drop on the flak line
ground_fire: 4
troops_landed: 120
landing_zone: {x: 36, y: 20, radius: 10}

flyers:
  - name: Thunderbolt
    points: 150
    bs: 3
    armour: {front: 10, side: 10, rear: 10}
    weapons:
      - Twin-linked lascannon
      - {name: Twin-linked autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: twin_linked}
    rockets: 4
  - name: Valkyrie
    points: 130
    bs: 3
    armour: {front: 11, side: 11, rear: 10}
    vtol: true
    capacity: 12
    weapons:
      - Multi-laser
      - {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 2, arc: turret}
    bombs: 2
  - name: Thunderhawk
    points: 400
    bs: 4
    armour: {front: 12, side: 12, rear: 10}
    structure_points: 3
    lander: true
    capacity: 30
    weapons:
      - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 2, arc: turret, rules: twin_linked}
    heavy_bombs: 2
    smart_heavy_bombs: 2

troops:
  - name: Storm Troopers
    aboard: Valkyrie
    points: 100
    models: 10
    bs: 4
    toughness: 3
    save: 4+
    leadership: 8
    weapons:
      - {name: Hellgun, range: 24, strength: 3, ap: 5, count: 8, rules: rapid_fire}
      - {name: Meltagun, range: 12, strength: 8, ap: 1, count: 2, rules: melta}
  - name: Marines
    aboard: Thunderhawk
    points: 150
    models: 10
    bs: 4
    toughness: 4
    save: 3+
    leadership: 8
    weapons:
      - {name: Bolter, range: 24, strength: 4, ap: 5, count: 9, rules: rapid_fire}
      - {name: Missile launcher, range: 48, strength: 8, ap: 3, rules: heavy}

ground:
  - name: Hydra
    points: 200
    x: 22
    y: 36
    armour: {front: 12, side: 10, rear: 10}
    weapons:
      - {name: Hydra autocannon, range: 72, strength: 7, ap: 4, shots: 2, count: 2, rules: [twin_linked, aa_mount]}
      - Heavy bolter
  - name: Manticore
    points: 150
    x: 56
    y: 40
    armour: {front: 12, side: 10, rear: 10}
    weapons:
      - {name: Sky missile, range: 120, strength: 9, ap: 2, rules: [blast, ordnance, aa_mount]}
  - name: Leman Russ
    points: 160
    x: 50
    y: 28
    armour: {front: 14, side: 12, rear: 10}
    weapons:
      - {name: Battle cannon, range: 72, strength: 8, ap: 3, rules: [blast, ordnance]}
      - Lascannon
  - name: Havocs
    points: 170
    x: 14
    y: 18
    models: 6
    bs: 4
    toughness: 4
    save: 3+
    leadership: 9
    weapons:
      - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 3, rules: heavy}
  - name: Raptors
    points: 150
    x: 38
    y: 38
    models: 6
    bs: 4
    toughness: 4
    save: 3+
    leadership: 9
    strength: 6  # krak grenades
    jump: true
    weapons:
      - {name: Bolt pistol, range: 12, strength: 4, ap: 5, count: 6}
