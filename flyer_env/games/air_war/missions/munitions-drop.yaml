name: Munitions Drop
mission: munitions-drop
blue:
  name: Astra Militarum
  faction: Astra Militarum
  flyers:
    - {datasheet: valkyrie, count: 3, munitions: true}
    - {datasheet: valkyrie, count: 2, munitions: true}
  ground:
    - &squad
      name: First squad
      points: 60
      x: 29
      y: 24
      models: 10
      toughness: 3
      save: 5+
      weapons:
        - {name: Lasgun, range: 24, strength: 3, count: 8, rules: [rapid_fire]}
        - {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, rules: [heavy]}
    - {<<: *squad, name: Second squad, x: 43}
red:
  name: Necrons
  faction: Necrons
  flyers:
    - {datasheet: doom-scythe, count: 2}
    - datasheet: night-scythe
      passengers: &warriors
        name: Warriors
        points: 130
        models: 10
        bs: 4
        toughness: 4
        save: 4+
        weapons: [{name: Gauss flayer, range: 24, strength: 4, ap: 5, count: 10, rules: [rapid_fire]}]
  ground:
    - {<<: *warriors, name: West phalanx, x: 6, y: 36}
    - {<<: *warriors, name: East phalanx, x: 66, y: 12}
terrain:
  - {name: Ruin, type: ruin, x: 29, y: 24, radius: 4}
  - {name: Crater, type: crater, x: 43, y: 24, radius: 4}
  - {name: Crag, type: solid, x: 52, y: 37, radius: 3, height: 8}
