id: dreadclaw
name: Dreadclaw
factions: [Chaos Space Marines]
points: 100
role: attack
pursuit: 1
agility: 1
bs: 0
armour: {front: 12, side: 12, rear: 12}
hull_points: 3
hover: true
transport: true
rules: [deep_strike, assault_vehicle, drop_pod_assault, heat_blast, daemonic_possession, frag_assault_launchers]
weapons: []
