# What the older rule systems say of the aircraft that they name. A game takes the fields that its units have.
# Those that the roster has too are listed by their id there, with only what is added.
valkyrie: {vtol: true, hover: true}
vulture: {vtol: true}
vendetta: {hover: true}
stormraven: {hover: true}
voidraven: {hover: true}
razorwing: {hover: true}
thunderhawk: {lander: true, capacity: 30}
ork-fighta: &fighta
  name: Ork Fighta
  points: 110
  race: ork
  bs: 2
  armour: 10/10/10
  flies: true
  weapons:
    - &shootas {name: Twin-linked big shoota, range: 36, strength: 5, ap: 5, shots: 3, count: 3, rules: [twin_linked]}
ork-fighta-with-bombs:
  <<: *fighta
  name: Ork Fighta with bombs
  points: 140
  weapons:
    - *shootas
    - {name: Bomm, range: null, strength: 6, ap: 4, count: 2, rules: [blast, bomb, one_use]}
harpy:
  {name: Harpy, points: 160, race: tyranid, bs: 3, strength: 5, toughness: 5, wounds: 4, initiative: 5, save: 4,
   flies: true, melee: {strength: 5, ignores_armour: true, armourbane: true},
   weapons: [{name: Stinger salvo, range: 18, strength: 5, ap: 4, shots: 4}]}
harridan:
  {name: Harridan, points: 1000, race: tyranid, bs: 3, strength: 10, toughness: 8, wounds: 8, initiative: 3, save: 3,
   flies: true, melee: {strength: 10, ignores_armour: true, armourbane: true},
   weapons: [{name: Bio-cannon, range: 48, strength: 10, ap: 3, shots: 8, count: 2}]}
