turns: 1
first:
  name: Raiders
  flyers:
    - {name: Bomber, points: 100, race: human, bs: 3, armour: 10/10/10,
       weapons: [{name: Bomb, range: -, strength: 8, count: 2, rules: bomb}]}
second:
  name: Garrison
  flyers:
    - {name: Fighter, points: 100, race: human, bs: 3, armour: 10/10/10, weapons: [{name: Gun, range: 48, strength: 9}]}
  ground:
    - {name: Tank, points: 100, armour: 10/10/10}
