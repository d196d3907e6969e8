# A scenario for the Gemini flight rules. docs/altitude.md lists the fields.
#   flyer play --game altitude --scenario configs/altitude.yaml --seed 1 --record raid.gif
format_version: 1
name: Harpies over the spire
turns: 6
table: {width: 72, depth: 48}   # inches; x runs east and y north
high_drops: false               # true lets things be dropped from High Altitude without bomb sights

terrain:
  - {name: Spire, x: 30, y: 14, radius: 4, levels: 4}       # 2 levels reach Attack Altitude, and 4 High
  - {name: Slag field, x: 40, y: 26, radius: 6, dangerous: true}
  - {name: Ruin, x: 14, y: 30, radius: 4, kind: ruin}       # or wood, crater, solid

first:                          # this force has the first turn, and its home is the south edge
  - name: Lightning
    points: 145
    x: 10
    y: 6
    heading: 45                 # degrees; by default it faces the enemy's edge
    flies: true
    altitude: high              # where it starts: ground, attack or high
    speed: 48                   # 30 or more allows an Attack Run
    starting_speed: 30          # a Large flier at High Altitude starts on an Attack Run, unless this is less
    minimum_speed: 12           # any slower and it lands, or stalls if it is high
    bomb_sights: true
    armour: 10/10/10            # a vehicle is Size 3 unless it says otherwise
    weapons:
      - Twin-linked lascannon   # lasers ignore their target's speed
      - {name: Bombs, range: -, strength: 5, ap: 5, count: 2, rules: [bomb, one_use]}
  - name: Spire guard
    points: 110
    x: 30
    y: 14                       # a unit in a building stands on its top
    hidden: true                # no target until it moves, fires or is spotted
    models: 8
    toughness: 3
    save: 5+
    weapons:
      - {name: Shotgun, range: 12, strength: 3, shots: 2, count: 6, rules: low_velocity}
      - {name: Webber, range: 18, strength: 3, rules: stalling}
      - {name: Flak gun, range: 48, strength: 7, ap: 4, shots: 2, rules: [heavy, aa_mount]}

second:
  - name: Harpies
    points: 130
    x: 46
    y: 42
    flies: true
    size: 2                     # 1 is small, 2 man-sized, 3 large
    speed: 18
    minimum_speed: 0            # so they may hover
    ceiling: attack             # they cannot reach High Altitude
    models: 8
    ws: 4
    strength: 4
    toughness: 4
    initiative: 5
    attacks: 2
    leadership: 8
    save: 5+
    weapons:                    # a stone has its dropper's Strength
      - {name: Stones, range: -, strength: -, count: 8, rules: [bomb, stone]}
  - name: Raider
    points: 90
    x: 60
    y: 40
    bs: 4
    armour: 10/10/10
    skimmer: true               # it stays at Ground Level, but crosses buildings and dangerous ground
    weapons: [{name: Dark lance, range: 36, strength: 8, ap: 2, arc: turret, rules: lance}]
