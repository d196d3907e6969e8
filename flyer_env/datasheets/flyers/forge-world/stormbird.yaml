id: stormbird
name: Sokar Stormbird
factions: [Space Marines, Dark Angels, Space Wolves, Chaos Space Marines]
points: 850
role: attack
pursuit: 4
agility: 1
bs: 4
armour: {front: 14, side: 13, rear: 12}
hull_points: 12
hover: true
transport: true
invulnerable_save: 5
rules: [invincible_behemoth, assault_vehicle, power_of_the_machine_spirit, reinforced_structure, shield_projection,
        dual_void_shield_generator, ceramite_plating]
weapons:
  - {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, count: 4, arc: side, rules: [twin_linked]}
  - {name: Twin-linked heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 3, arc: turret,
     rules: [twin_linked]}
  - {name: Dreadstrike missile, range: 120, strength: 10, ap: 2, count: 6, rules: [blast, one_use, ordnance]}
