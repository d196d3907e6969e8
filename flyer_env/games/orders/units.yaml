ork_fighta:
  {name: Ork Fighta, points: 110, race: ork, bs: 2, armour: 10/10/10,
   weapons: [{name: Big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 3, rules: twin_linked}]}
harpy:
  {name: Harpy, points: 160, race: tyranid, initiative: 5, bs: 3, toughness: 5, wounds: 4, save: 4,
   melee: {strength: 5, ignores_armour: true, armourbane: true},
   weapons: [{name: Stinger salvo, range: 18, strength: 5, ap: 4, shots: 4}]}
harridan:
  {name: Harridan, points: 1000, race: tyranid, initiative: 3, bs: 3, toughness: 8, wounds: 8, save: 3,
   melee: {strength: 10, ignores_armour: true, armourbane: true},
   weapons: [{name: Bio-cannon, range: 48, strength: 10, ap: 3, shots: 8, count: 2}]}
