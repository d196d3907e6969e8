name: Fighter Sweep
mission: fighter-sweep
blue:
  name: Orks
  faction: Orks
  flyers:
    - {datasheet: dakkajet, count: 3, x: 16, y: 16, pattern: vehemence}
    - {datasheet: wazbom, x: 10, y: 36}
red:
  name: Dark Eldar
  faction: Dark Eldar
  flyers:
    - {datasheet: razorwing, count: 2, x: 60, y: 28, pattern: vigilance}
    - {datasheet: voidraven, x: 64, y: 12}
terrain:
  - {name: Thunderhead, type: cloud, x: 36, y: 25, radius: 8}
  - {name: Cloud, type: cloud, x: 27, y: 40, radius: 5}
  - {name: Cloud, type: cloud, x: 46, y: 8, radius: 5}
