id: d-99-vulture
name: D-99 Vulture Gunship
factions: [Astra Militarum]
points: 175
role: attack
pursuit: 2
agility: 3
bs: 4
armour: {front: 12, side: 12, rear: 10}
hull_points: 3
hover: true
rules: [strafing_run, vector_dancer, deep_strike, extra_armour, searchlight]
weapons:
  - {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3}
  - {name: Twin-linked punisher gatling cannon, range: 24, strength: 5, shots: 20, rules: [twin_linked]}
