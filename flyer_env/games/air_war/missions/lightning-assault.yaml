name: Lightning Assault
mission: lightning-assault
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - datasheet: stormraven
      wing: Spearhead
      x: 12
      y: 28
      passengers: &scouts
        name: Scouts
        points: 55
        models: 5
        bs: 4
        toughness: 4
        save: 4+
        weapons: [{name: Bolter, range: 24, strength: 4, ap: 5, count: 5, rules: [rapid_fire]}]
    - {datasheet: stormraven, wing: Spearhead, x: 6, y: 22, passengers: *scouts}
  ground:
    - {name: Rhino, points: 35, reserve: true, armour: 11/11/10}
red:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 2}
  ground:
    - &boyz
      name: Boyz
      points: 70
      x: 58
      y: 14
      models: 10
      bs: 2
      toughness: 4
      save: 6+
      weapons: [{name: Shoota, range: 18, strength: 4, ap: 6, shots: 2, count: 10}]
    - {<<: *boyz, name: Ruin guard, x: 53, y: 41}
    - {<<: *boyz, name: Rearguard, x: 67, y: 22}
    - name: Flakk Trukk
      points: 90
      x: 64
      y: 34
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
terrain:
  - {name: Ruin, type: ruin, x: 58, y: 14, radius: 4}
  - {name: Wood, type: wood, x: 53, y: 41, radius: 5}
  - {name: Crag, type: solid, x: 40, y: 32, radius: 3, height: 8}
