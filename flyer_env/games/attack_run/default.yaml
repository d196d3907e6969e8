name: Drop on the flak line
ground_fire: 10
troops_landed: 200
landing_zone: {x: 36, y: 20, radius: 10}

flyers:
  - name: Valkyrie
    points: 130
    bs: 3
    armour: 11/11/10
    vtol: true
    capacity: 12
    weapons:
      - Multi-laser
      - {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, arc: turret}
    rockets: 4
  - name: Thunderhawk
    points: 400
    bs: 4
    armour: 12/12/10
    structure_points: 3
    lander: true
    capacity: 30
    weapons:
      - Twin-linked lascannon
      - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, arc: turret, rules: twin_linked}
    smart_heavy_bombs: 2

troops:
  - name: Storm Troopers
    aboard: Valkyrie
    points: 60
    models: 5
    bs: 4
    toughness: 3
    save: 4+
    leadership: 8
    weapons:
      - {name: Meltagun, range: 12, strength: 8, ap: 1, count: 2, rules: melta}
  - name: Marines
    aboard: Thunderhawk
    points: 90
    models: 5
    bs: 4
    toughness: 4
    save: 3+
    leadership: 8
    weapons:
      - {name: Bolter, range: 24, strength: 4, ap: 5, count: 4, rules: rapid_fire}
      - {name: Missile launcher, range: 48, strength: 8, ap: 3, rules: heavy}

ground:
  - name: Hydra
    points: 200
    x: 18
    y: 38
    armour: 12/10/10
    weapons:
      - {name: Hydra autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: aa_mount}
      - Heavy bolter
  - name: Leman Russ
    points: 160
    x: 54
    y: 32
    armour: 14/12/10
    weapons:
      - {name: Battle cannon, range: 72, strength: 8, ap: 3, arc: turret, rules: [blast, ordnance]}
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
      - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: heavy}
  - name: Raptors
    points: 150
    x: 40
    y: 42
    models: 5
    bs: 4
    toughness: 4
    save: 3+
    leadership: 9
    strength: 6  # krak grenades
    jump: true
    weapons:
      - {name: Plasma pistol, range: 12, strength: 7, ap: 2, count: 2}
