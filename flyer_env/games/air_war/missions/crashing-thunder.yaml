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
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 3}
    - wazbom
  ground:
    - &boyz
      name: Boyz
      points: 70
      x: 12
      y: 41
      models: 10
      bs: 2
      toughness: 4
      save: 6+
      weapons: [{name: Shoota, range: 18, strength: 4, ap: 6, shots: 2, count: 10}]
    - {<<: *boyz, name: Hangar guard, x: 62, y: 43}
    - name: Flakk Trukk
      points: 90
      x: 44
      y: 43
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
    - {name: Bunker, type: bunker, points: 55, x: 26, y: 43}
objectives:
  - {name: Relay, x: 12, y: 37}
  - {name: Reactor, x: 36, y: 38}
  - {name: Hangar, x: 60, y: 39}
terrain:
  - {name: Ruin, type: ruin, x: 12, y: 41, radius: 5}
  - {name: Wood, type: wood, x: 58, y: 27, radius: 5}
  - {name: Crag, type: solid, x: 32, y: 23, radius: 4, height: 8}
