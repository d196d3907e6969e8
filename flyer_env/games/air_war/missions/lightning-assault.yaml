name: Lightning Assault
mission: lightning-assault
blue:
  name: Tempestus
  faction: Militarum Tempestus
  flyers:
    - datasheet: valkyrie
      wing: Spearhead
      x: 12
      y: 28
      passengers: &scions
        name: Scions
        points: 90
        models: 5
        bs: 4
        toughness: 3
        save: 4+
        weapons: [{name: Plasma gun, range: 24, strength: 7, ap: 2, count: 2, rules: [rapid_fire, gets_hot]}]
    - {datasheet: valkyrie, wing: Spearhead, x: 6, y: 22, passengers: *scions}
  ground:
    - name: Taurox
      points: 80
      reserve: true
      bs: 4
      armour: 11/10/10
      weapons: [{name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}]
red:
  name: Orks
  faction: Orks
  flyers: [dakkajet]
  ground:
    - name: Boyz
      points: 70
      x: 58
      y: 14
      models: 10
      bs: 2
      toughness: 4
      save: 6+
      weapons: [{name: Shoota, range: 18, strength: 4, ap: 6, shots: 2, count: 10}]
    - name: Flakk Trukk
      points: 90
      x: 64
      y: 34
      bs: 2
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
terrain:
  - {name: Ruin, type: ruin, x: 58, y: 14, radius: 4}
  - {name: Wood, type: wood, x: 53, y: 41, radius: 5}
  - {name: Crag, type: solid, x: 40, y: 32, radius: 3, height: 8}
