name: Raid on Kessel Ridge
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - stormhawk
    - stormtalon
    - datasheet: stormraven
      passengers:
        name: Tactical Squad
        points: 70
        models: 5
        toughness: 4
        save: 3+
        bs: 4
        weapons: [{name: Boltgun, range: 24, strength: 4, ap: 5, count: 5, rules: rapid_fire}]
  ground:
    - name: Stalker
      points: 75
      x: 14
      y: 8
      bs: 4
      armour: {front: 12, side: 12, rear: 10}
      weapons: [{name: Icarus stormcannon, range: 48, strength: 7, ap: 4, shots: 3, rules: [skyfire, interceptor]}]
    - name: Scouts
      points: 55
      x: 56
      y: 12
      models: 5
      toughness: 4
      save: 4+
      weapons: [{name: Boltgun, range: 24, strength: 4, ap: 5, count: 5, rules: rapid_fire}]
red:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 2}
    - blitza-bommer
  ground:
    - name: Flakk Trukk
      points: 90
      x: 58
      y: 40
      armour: {front: 12, side: 11, rear: 10}
      weapons: [{name: Flakka guns, range: 48, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
    - name: Lootas
      points: 112
      x: 16
      y: 36
      bs: 2
      models: 8
      toughness: 4
      save: 6+
      weapons: [{name: Deffgun, range: 48, strength: 7, ap: 4, shots: 2, count: 8}]
objectives:
  - {name: Fuel dump, points: 50, x: 56, y: 13}
  - {name: Relay mast, points: 50, x: 36, y: 24}
  - {name: Scrap heap, points: 50, x: 16, y: 35}
