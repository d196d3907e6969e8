name: Raid on Kessel Ridge
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - stormhawk
    - datasheet: stormraven
      passengers: {name: Scouts, points: 55, models: 5, toughness: 4, save: 4+}
  ground:
    - name: Stalker
      points: 75
      x: 14
      y: 8
      bs: 4
      armour: 12/12/10
      weapons: [{name: Icarus stormcannon, range: 36, strength: 7, ap: 4, shots: 3, rules: [skyfire, interceptor]}]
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
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
objectives:
  - {name: Fuel dump, points: 50, x: 44, y: 18}
  - {name: Scrap heap, points: 50, x: 56, y: 39}
