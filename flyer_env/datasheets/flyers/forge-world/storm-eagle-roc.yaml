id: storm-eagle-roc
name: Storm Eagle Roc Pattern
factions: [Space Marines]
points: 295
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
hover: true
transport: true
rules: [assault_vehicle, power_of_the_machine_spirit, deep_strike, strafing_run, ceramite_plating]
weapons:
  - {name: Vengeance launcher (Roc warheads), range: 48, strength: 8, ap: 3, shots: 4, rules: [twin_linked]}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, rules: [twin_linked]}
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
