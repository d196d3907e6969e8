# A scenario for Dogfight 40,000 that uses every kind of unit. docs/orders.md lists the fields.
#   flyer play --game orders --scenario configs/orders.yaml --agents human scripted
# It is far too large to solve exactly, so `flyer solve` simulates it.
format_version: 1
turns: 6
jump_assault: true            # the optional rule: jump troops and jetbikes may leap at flyers

first:                        # this force has the first turn
  name: Cadian air group
  flyers:
    - name: Thunderbolt
      points: 180
      race: human             # sets Initiative
      bs: 3
      armour: 10/10/10        # front, side, rear
      weapons:
        - {name: Twin lascannon, range: 48, strength: 9, ap: 2, rules: twin-linked}
        - {name: Twin autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: twin-linked}
    - based_on: valkyrie      # a roster flyer gives every field that is left out
      passengers:             # they slow it in a Dogfight, and get out when it Hovers
        {models: 10, capacity: 12, points: 70, landing_points: 60}
    - name: Marauder
      points: 400
      race: human
      bs: 3
      armour: 11/11/10
      structure_points: 3     # a super-heavy
      in_reserve: true        # it arrives on a Reserve roll, from turn 2
      never: ram, intercept   # Orders that it may not be given
      weapons:
        - {name: Twin heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, rules: twin-linked}
        - {name: Bombs, range: -, strength: 6, ap: 4, shots: 3, count: 2, rules: bomb}
  ground:
    - name: Hydra
      points: 75
      armour: 12/10/10
      weapons:                # an AA mount hits flyers at full BS; this one also defeats Evasive Action
        - {name: Hydra autocannon, range: 72, strength: 7, ap: 4, shots: 2, count: 2, aa_mount: true,
           rules: [twin-linked, ignores cover]}
    - name: Infantry squad
      points: 60
      models: 10
      toughness: 3
      save: 5+
      weapons:                # any other gun on the ground needs a 6
        - {name: Missile launcher, range: 48, strength: 8, ap: 3}

second:
  name: Xenos raiders
  flyers:
    - name: Fighta            # Orks are born to ram
      points: 110
      race: ork
      bs: 2
      armour: 10/10/10
      order: escort           # the second force may start on Orders
      weapons:
        - {name: Twin big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 3, rules: twin-linked}
    - name: Heavy bomba
      points: 190
      race: ork
      bs: 2
      armour: 10/10/10
      order: ground attack
      weapons:
        - {name: Twin big shoota, range: 36, strength: 5, ap: 5, shots: 3, rules: twin-linked}
        - {name: Big bomb, range: -, strength: 8, ap: 3, count: 2, rules: bomb, heavy_store: true}
    - name: Harpy             # a creature has toughness and wounds, and may land instead of taking an Order
      points: 160
      race: tyranid
      initiative: 5
      bs: 3
      toughness: 5
      wounds: 4
      save: 4+
      melee: {strength: 5, attacks: 2, ignores_armour: true, armourbane: true}
      weapons:
        - {name: Stinger salvo, range: 18, strength: 5, ap: 4, shots: 4}
        - {name: Spore mines, range: -, strength: 4, ap: 4, rules: bomb}
  ground:
    - name: Stormboyz
      points: 120
      models: 10
      toughness: 4
      save: 6+
      bs: 2
      moves_as: jump infantry
      melee: {strength: 4, armourbane: true}
    - name: Battlewagon
      points: 110
      bs: 2
      armour: 14/12/10
      weapons:                # a pintle mount counts as AA
        - {name: Big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 2, pintle_mount: true}

out_of_range:                 # pairs that cannot attack each other
  - [Stormboyz, Marauder]

# The 5th edition's table, from a roll of 1 to a roll of 6. Leave it out unless your group plays another.
damage_table: [shaken, stunned, weapon lost, immobilised, wrecked, explodes]
