# A battle on the table, with every kind of field. Try it with:
#   flyer play --game air-war --scenario configs/air-war.yaml --seed 1 --record battle.gif
name: The bridge at Tor Halvane
table: true
width: 72                  # inches: 48 to 144. x runs east from Blue's left corner
depth: 48                  # 36 to 96. y runs north, from Blue's edge to Red's
turns: 7                   # the last turn that may be played
                           # `mission` and `graded` are explained in docs/missions.md
options:                   # the Dogfight's, with their defaults here
  damage_weight: 0.5
  electives: true

blue:
  name: Astra Militarum
  faction: Astra Militarum # picks the Wing Leader table; a detachment needs it
  detachment: true         # Air Commander, Combined Formation and Objective Secured
  flyers:                  # up to 12
    - datasheet: vendetta  # a roster name, or a datasheet's fields
      name: Talon One
      wing: Talons         # entries with one `wing` fly together, 2 to 4 of one datasheet
      commander: true      # by default, the leader of the first Wing
      skills: [crack_shot]
      kills: 6             # decides which of several Aces leads a Wing
    - {datasheet: vendetta, name: Talon Two, wing: Talons}
    - datasheet: valkyrie
                           # with `x` and `y` a flyer starts on the table, and not in Reserve
      passengers:          # infantry that it has room for, or just their points
        name: Veterans
        points: 90
        models: 10
        toughness: 3
        save: 5+
        bs: 4
        weapons: [{name: Plasma gun, range: 24, strength: 7, ap: 2, count: 3, rules: [rapid_fire, gets_hot]}]
  ground:                  # up to 12. Units that overlap are moved apart
    - name: Hydra
      points: 70
      x: 12
      y: 6
      armour: 12/10/10     # a vehicle has armour and hull points
      hull_points: 3
      weapons: [{name: Hydra autocannon, range: 72, strength: 7, ap: 4, shots: 2, count: 2, rules: [skyfire, twin_linked]}]
    - {name: Enginseer, points: 40, x: 16, y: 6, toughness: 3, save: 3+, repairs: 5+}

red:
  name: Tau
  faction: Tau Empire
  flyers:
    - {datasheet: razorshark, name: Razorshark, count: 2}   # a Wing, whose first flyer rolls for an ability
    - sun-shark
  ground:
    - name: Fire Warriors
      points: 90
      x: 40
      y: 30
      models: 10           # infantry has models, Toughness and a save
      toughness: 3
      save: 4+
      weapons: [{name: Pulse rifle, range: 30, strength: 5, ap: 5, count: 10, rules: [rapid_fire]}]
    - name: Sky Ray
      points: 115
      x: 60
      y: 42
      type: skimmer        # an Air Target. docs/air-war.md lists the types
      reserve: true        # rolls for Reserves, and appears at x, y, or without them at its edge
      armour: 13/12/10
      weapons: [{name: Seeker missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use, skyfire, interceptor]}]

objectives:                # up to 6, scored at the end
  - {name: Bridge, points: 80, x: 40, y: 28}
  - {name: Ford, points: 50, x: 20, y: 18}

terrain:                   # up to 12 discs: ruin, wood, crater, solid or cloud
  - {name: Gatehouse, type: ruin, x: 41, y: 32, radius: 4}
  - {name: Orchard, type: wood, x: 12, y: 20, radius: 5}
  - {name: The Tor, type: solid, x: 56, y: 20, radius: 4, height: 10}   # it blocks sight below its top
