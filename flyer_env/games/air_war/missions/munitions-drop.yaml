name: Munitions Drop
mission: munitions-drop
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - {datasheet: &carrier {based_on: stormtalon, name: Carrier, weapons: []}, count: 3, munitions: true}
    - {datasheet: *carrier, count: 2, munitions: true}
    - stormhawk
  ground:
    - &squad
      name: First squad
      points: 70
      x: 29
      y: 24
      models: 5
      bs: 4
      toughness: 4
      save: 3+
      weapons: [{name: Bolter, range: 24, strength: 4, ap: 5, count: 5, rules: [rapid_fire]}]
    - {<<: *squad, name: Second squad, x: 43}
red:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 3}
  ground:
    - &boyz
      name: Boyz
      points: 70
      x: 6
      y: 36
      models: 10
      bs: 2
      toughness: 4
      save: 6+
      weapons: [{name: Shoota, range: 18, strength: 4, ap: 6, shots: 2, count: 10}]
    - {<<: *boyz, name: East mob, x: 66, y: 12}
    - name: Flakk Trukk
      points: 90
      x: 66
      y: 38
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
terrain:
  - {name: Ruin, type: ruin, x: 29, y: 24, radius: 4}
  - {name: Crater, type: crater, x: 43, y: 24, radius: 4}
  - {name: Crag, type: solid, x: 52, y: 37, radius: 3, height: 8}
