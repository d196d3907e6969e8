id: fire-raptor
name: Fire Raptor Gunship
factions: [Space Marines, Blood Angels, Dark Angels, Space Wolves]
points: 225
role: attack
pursuit: 3
agility: 3
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
hover: true
rules: [independent_turret_fire, power_of_the_machine_spirit, deep_strike, strafing_run, extra_armour]
weapons:
  - {name: Twin-linked avenger bolt cannon, range: 36, strength: 6, ap: 3, shots: 7, rules: [twin_linked]}
  - {name: Stormstrike missile, range: 72, strength: 8, ap: 2, count: 4, rules: [concussive, one_use]}
  - {name: Quad heavy bolter, range: 36, strength: 5, ap: 4, shots: 6, count: 2, arc: side,
     rules: [independent_turret, twin_linked]}
