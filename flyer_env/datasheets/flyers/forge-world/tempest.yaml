id: tempest
name: Land Speeder Tempest
factions: [Space Marines, Dark Angels]
points: 90
role: attack
pursuit: 2
agility: 5
bs: 4
armour: {front: 11, side: 10, rear: 10}
hull_points: 2
rules: [afterburner, deep_strike, armoured_cockpit, extra_armour]
weapons:
  - {name: Assault cannon, range: 24, strength: 6, ap: 4, shots: 4, rules: [rending]}
  - {name: Twin-linked missile launcher (krak), range: 48, strength: 8, ap: 3, rules: [twin_linked]}
