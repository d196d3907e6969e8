id: xiphon
name: Xiphon Interceptor
factions: [Space Marines, Blood Angels, Dark Angels, Space Wolves]
points: 205
role: interceptor
pursuit: 5
agility: 4
bs: 4
armour: {front: 11, side: 11, rear: 11}
hull_points: 2
rules: [agile, deep_strike, supersonic, ceramite_plating]
weapons:
  - {name: Xiphon rotary missile launcher, range: 60, strength: 8, ap: 2, shots: 2,
     rules: [cluster_warhead, terminal_tracking]}
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, count: 2, rules: [twin_linked]}
