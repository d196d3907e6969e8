id: kharybdis
name: Kharybdis Assault Claw
factions: [Chaos Space Marines]
points: 260
role: air_leviathan
pursuit: 1
agility: 1
bs: 4
armour: {front: 12, side: 12, rear: 12}
hull_points: 5
hover: true
transport: true
rules: [assault_vehicle, drop_pod_assault, inertial_guidance_system, independent_machine_spirits, heat_blast,
        infernal_relic, daemonic_possession, frag_assault_launchers, melta_ram]
weapons:
  - {name: Kharybdis storm launcher, range: 24, strength: 6, ap: 5, shots: 2, count: 5, arc: turret,
     rules: [pinning, twin_linked]}
