id: barracuda-ax-5-2
name: Barracuda AX-5-2
factions: [Tau Empire]
points: 175
role: strike_fighter
pursuit: 4
agility: 4
bs: 4
armour: {front: 11, side: 11, rear: 10}
hull_points: 3
invulnerable_save: 6
rules: [agile, supersonic, strafing_run, deep_strike, dispersion_shield]
weapons:
  - {name: Heavy burst cannon, range: 24, strength: 6, ap: 4, shots: 6}
  - {name: Long-barrelled burst cannon, range: 36, strength: 5, ap: 5, shots: 6, count: 2, arc: turret,
     rules: [auto_targeting]}
  - {name: Twin-linked missile pod, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
optional_weapons:
  - {name: Seeker missile, range: 72, strength: 8, ap: 3, count: 4, rules: [one_use]}
