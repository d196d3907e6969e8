id: thunderhawk-transporter
name: Thunderhawk Transporter
factions: [Space Marines, Blood Angels, Dark Angels, Space Wolves]
points: 400
role: air_leviathan
pursuit: 4
agility: 1
bs: 4
armour: {front: 12, side: 12, rear: 10}
hull_points: 9
hover: true
transport: true
rules: [invincible_behemoth, ceramite_plating]
weapons:
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 4, arc: side, rules: [twin_linked]}
optional_weapons:
  - {name: Hellstrike missile, range: 72, strength: 8, ap: 3, count: 6, rules: [one_use, ordnance]}
