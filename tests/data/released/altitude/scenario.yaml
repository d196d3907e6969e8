name: Raid on the watchtower
terrain:
  - {name: Watchtower, x: 22, y: 12, radius: 4, levels: 4}
  - {name: Ruin, x: 48, y: 34, radius: 4, levels: 2}
  - {name: Marsh, x: 36, y: 24, radius: 6, dangerous: true}

first:
  - name: Thunderbolt
    points: 150
    x: 8
    y: 6
    heading: 45
    flies: true
    altitude: high
    minimum_speed: 12
    armour: 11/11/10
    weapons:
      - Twin-linked lascannon
      - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2}
  - name: Glider troops
    points: 120
    x: 44
    y: 6
    flies: true
    models: 6
    bs: 4
    toughness: 3
    save: 4+
    leadership: 8
    weapons:
      - {name: Hellgun, range: 24, strength: 3, ap: 5, count: 6, rules: [rapid_fire, laser]}
      - {name: Frag grenades, range: -, strength: 4, ap: 6, rules: bomb}
  - name: Lookouts
    points: 100
    x: 22
    y: 12
    models: 8
    toughness: 3
    save: 5+
    weapons:
      - {name: Lasgun, range: 24, strength: 3, count: 7, rules: rapid_fire}
      - {name: Flak gun, range: 48, strength: 7, ap: 4, shots: 2, rules: [heavy, aa_mount]}

second:
  - name: Raven
    points: 150
    x: 64
    y: 42
    heading: 225
    flies: true
    altitude: high
    minimum_speed: 12
    bs: 4
    armour: 11/11/10
    weapons:
      - {name: Dark lance, range: 36, strength: 8, ap: 2, count: 2, rules: lance}
      - {name: Splinter cannon, range: 24, strength: 4, ap: 5, shots: 4}
  - name: Razorwing flock
    points: 100
    x: 30
    y: 42
    flies: true
    size: 1
    speed: 24
    models: 10
    ws: 4
    toughness: 3
    initiative: 5
    attacks: 2
    leadership: 6
  - name: Warriors
    points: 120
    x: 48
    y: 34
    models: 10
    ws: 4
    bs: 4
    toughness: 3
    initiative: 5
    save: 5+
    leadership: 8
    weapons:
      - {name: Splinter rifle, range: 24, strength: 3, ap: 5, count: 9, rules: rapid_fire}
      - {name: Dark lance, range: 36, strength: 8, ap: 2, rules: [lance, heavy]}
