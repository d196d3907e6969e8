name: Crashing Thunder
mission: crashing-thunder
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - {datasheet: stormtalon, count: 2, x: 16, y: 10, pattern: vigilance}
    - datasheet: stormraven
      x: 52
      y: 6
      passengers:
        name: Tactical squad
        points: 140
        models: 10
        bs: 4
        toughness: 4
        save: 3+
        weapons: [{name: Bolter, range: 24, strength: 4, ap: 5, count: 10, rules: [rapid_fire]}]
red:
  name: Tau
  faction: Tau Empire
  flyers:
    - {datasheet: razorshark, count: 2}
    - sun-shark
  ground:
    - &warriors
      name: Fire Warriors
      points: 90
      x: 12
      y: 41
      models: 10
      toughness: 3
      save: 4+
      weapons: [{name: Pulse rifle, range: 30, strength: 5, ap: 5, count: 10, rules: [rapid_fire]}]
    - {<<: *warriors, name: Hangar guard, x: 62, y: 43}
    - name: Sky Ray
      points: 115
      x: 46
      y: 44
      type: skimmer
      bs: 4
      armour: 13/12/10
      weapons: [{name: Seeker missile, range: 72, strength: 8, ap: 3, count: 6, rules: [one_use, skyfire]}]
    - {name: Bunker, type: bunker, points: 55, x: 26, y: 43}
objectives:
  - {name: Relay, x: 12, y: 37}
  - {name: Reactor, x: 36, y: 38}
  - {name: Hangar, x: 60, y: 39}
terrain:
  - {name: Ruin, type: ruin, x: 12, y: 41, radius: 5}
  - {name: Wood, type: wood, x: 58, y: 27, radius: 5}
  - {name: Crag, type: solid, x: 32, y: 23, radius: 4, height: 8}
