name: Fighter Sweep
mission: fighter-sweep
blue:
  name: Space Marines
  faction: Space Marines
  flyers:
    - {datasheet: stormtalon, count: 2, x: 16, y: 16, pattern: vigilance}
    - {datasheet: stormhawk, x: 10, y: 36}
red:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 2, x: 58, y: 28, pattern: vigilance}
    - {datasheet: wazbom, x: 64, y: 10}
terrain:
  - {name: Thunderhead, type: cloud, x: 36, y: 25, radius: 8}
  - {name: Cloud, type: cloud, x: 27, y: 40, radius: 5}
  - {name: Cloud, type: cloud, x: 46, y: 8, radius: 5}
