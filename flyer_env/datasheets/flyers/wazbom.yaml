id: wazbom
name: Wazbom Blastajet
factions: [Orks]
points: 140
role: attack
pursuit: 4
agility: 3
bs: 2
armour: {front: 10, side: 10, rear: 10}
hull_points: 3
rules: [supersonic, waaagh_plane, gitbusta_turret, rokkit_boostaz, stikkbomb_flinga]
weapons:
  - name: Twin-linked kustom mega-kannon
    range: 36
    strength: 8
    ap: 2
    shots: 1
    arc: hull
    rules: [blast, gets_hot, twin_linked]
  - name: Smasha gun
    range: 36
    strength: D6+4
    ap: 1
    shots: 1
    arc: hull
