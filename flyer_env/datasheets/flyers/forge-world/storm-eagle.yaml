id: storm-eagle
name: Storm Eagle
factions: [Space Marines, Blood Angels, Dark Angels, Space Wolves]
points: 225
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
hover: true
transport: true
rules: [assault_vehicle, power_of_the_machine_spirit, deep_strike, ceramite_plating]
weapons:
  - {name: Vengeance launcher, range: 48, strength: 5, ap: 4, shots: 2, rules: [blast], blast_size: large}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, rules: [twin_linked]}
optional_weapons:
  - {name: Twin-linked multi-melta, range: 24, strength: 8, ap: 1, rules: [melta, twin_linked]}
  - {name: Typhoon missile launcher (krak), range: 48, strength: 8, ap: 3, shots: 2}
