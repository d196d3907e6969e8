id: caestus
name: Caestus Assault Ram
factions: [Space Marines, Blood Angels, Dark Angels, Space Wolves]
points: 275
role: attack
pursuit: 5
agility: 2
bs: 4
armour: {front: 13, side: 13, rear: 11}
hull_points: 3
hover: true
transport: true
rules: [deep_strike, assault_vehicle, caestus_ram, misericorde, supersonic, extra_armour]
weapons:
  - {name: Twin-linked magna-melta, range: 18, strength: 8, ap: 1,
     rules: [blast, melta, twin_linked], blast_size: large}
  - {name: Firefury missile battery, range: 36, strength: 6, ap: 4, shots: 4, rules: [blast, one_use, twin_linked]}
