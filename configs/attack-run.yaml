# A scenario for Imperial Armour's attack runs. docs/attack-run.md lists the fields.
#   flyer play --game attack-run --scenario configs/attack-run.yaml --seed 1 --record run.gif
format_version: 1
name: Lift from the relay station
turns: 6
table: {width: 72, depth: 48}   # inches; x runs east and y north

ground_fire: 10                 # what a ground unit earns for each turn that it leaves the flyers alone
troops_landed: 120              # for each unit flown in that ends in the zone, by the share of it left
troops_rescued: 100             # for each unit that began on the table and ends aboard
landing_zone: {x: 30, y: 20, radius: 10}

flyers:                         # they start On-Station, and roll to arrive from turn 2
  - based_on: valkyrie          # a roster flyer gives its name, points, BS, armour and weapons
    vtol: true                  # it may hover, and unload while it does
    capacity: 12
  - name: Marauder
    points: 400                 # without its stores, which are added at their own prices
    bs: 3
    armour: 11/11/10
    structure_points: 3         # a super-heavy
    weapons:
      - Twin-linked lascannon
    bombs: 4                    # or rockets, heavy_bombs, smart_bombs; up to 6 of each
    smart_heavy_bombs: 2        # their scatter may be rolled again
  - name: Aquila
    points: 110
    armour: 11/11/10
    lander: true                # it may land instead of attacking
    capacity: 7

terrain:                        # a ruin, wood, crater or solid, or a building with `levels`
  - {name: Copse, x: 56, y: 26, radius: 4, kind: wood}

troops:                         # the air side's ground units; infantry may begin aboard a flyer
  - name: Veterans
    aboard: Valkyrie
    points: 80
    models: 10
    toughness: 3
    save: 5+
    weapons: [{name: Lasgun, range: 24, strength: 3, count: 10, rules: rapid_fire}]
  - {name: Signallers, points: 30, x: 50, y: 10, models: 5, toughness: 3, save: 5+}   # waiting to be lifted

ground:
  - name: Flak wagon
    points: 150
    x: 20
    y: 38
    armour: 12/10/10
    weapons:                    # an AA mount hits at its own BS, but not after moving; other guns need a 6
      - {name: Flak cannon, range: 48, strength: 7, ap: 4, shots: 4, rules: aa_mount}
  - name: Stormboyz
    points: 150
    x: 44
    y: 40
    models: 10
    bs: 2
    toughness: 4
    save: 6+
    strength: 6                 # of their blows
    jump: true                  # they move 12", and may assault a hovering flyer
    weapons: [{name: Slugga, range: 12, strength: 4, ap: 6, count: 10}]

defending_flyers:               # the ground side's, whose runs interrupt the air side's turn
  - {name: Fighta, points: 110, bs: 2, armour: 10/10/10, rockets: 2}

# Leave this out unless your group plays other tables. Each runs from a roll of 1 to a roll of 6.
damage_tables:
  glancing: [shaken, shaken, stunned, weapon lost, immobilised, wrecked]
