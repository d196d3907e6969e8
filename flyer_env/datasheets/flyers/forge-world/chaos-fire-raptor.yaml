id: chaos-fire-raptor
name: Chaos Fire Raptor Gunship
factions: [Chaos Space Marines]
points: 200
role: attack
pursuit: 3
agility: 3
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 4
hover: true
rules: [independent_turret_fire, deep_strike, strafing_run, infernal_relic, extra_armour]
weapons:
  - {name: Twin-linked avenger bolt cannon, range: 36, strength: 6, ap: 3, shots: 7, rules: [twin_linked]}
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use, ordnance]}
  - {name: Quad heavy bolter, range: 36, strength: 5, ap: 4, shots: 6, count: 2, arc: side,
     rules: [independent_turret, twin_linked]}
