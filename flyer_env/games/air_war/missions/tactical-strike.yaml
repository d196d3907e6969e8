name: Tactical Strike
mission: tactical-strike
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - {datasheet: stormraven, count: 2, x: 24, y: 10, pattern: vigilance}
    - {datasheet: stormhawk, x: 52, y: 5}
    - {datasheet: stormraven, x: 62, y: 8}
red:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 2}
  ground:
    - {name: Comms post, type: bunker, points: 0, comms: true, x: 36, y: 42}
    - {name: West bunker, type: bunker, points: 0, x: 10, y: 33}
    - {name: Gatehouse, type: bunker, points: 0, x: 32, y: 28}
    - {name: East bunker, type: bunker, points: 0, x: 62, y: 31}
    - {name: Landing pad, type: landing_pad, points: 0, shielded: true, x: 52, y: 41}
    - name: Flakk Trukk
      points: 90
      x: 20
      y: 43
      armour: 12/11/10
      weapons: [{name: Flakka guns, range: 36, strength: 8, ap: 4, shots: 4, rules: [skyfire]}]
terrain:
  - {name: Crag, type: solid, x: 45, y: 21, radius: 3, height: 8}
  - {name: Wood, type: wood, x: 12, y: 20, radius: 5}
