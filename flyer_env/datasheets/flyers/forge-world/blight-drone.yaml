id: blight-drone
name: Blight Drone
factions: [Chaos Space Marines, Renegades and Heretics]
points: 150
role: attack
pursuit: 3
agility: 4
bs: 2
armour: {front: 12, side: 11, rear: 10}
hull_points: 2
hover: true
invulnerable_save: 5
rules: [explosion_of_pus, daemon_of_nurgle, daemonic_resilience, deep_strike]
weapons:
  - {name: Reaper autocannon, range: 36, strength: 7, ap: 4, shots: 2, rules: [twin_linked]}
  - {name: Mawcannon (phlegm), range: 36, strength: 8, ap: 3, rules: [blast], blast_size: large}
