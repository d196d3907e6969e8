# The units that random battles are made of. None has more than four lines of weapons, with its stores.
infantry:
  - {name: Guardsmen, points: 90, models: 10, toughness: 3, save: 5+, weapons: [
      &lasguns {name: Lasgun, range: 24, strength: 3, count: 8, rules: rapid_fire},
      {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, rules: heavy}]}
  - {name: Marines, points: 100, models: 5, bs: 4, ws: 4, strength: 4, toughness: 4, initiative: 4, save: 3+, leadership: 8, weapons: [
      {name: Bolter, range: 24, strength: 4, ap: 5, count: 4, rules: rapid_fire},
      {name: Missile launcher, range: 48, strength: 8, ap: 3, rules: heavy}]}
  - {name: Storm Troopers, points: 70, models: 5, bs: 4, toughness: 3, save: 4+, leadership: 8, weapons: [
      {name: Meltagun, range: 12, strength: 8, ap: 1, count: 2, rules: melta},
      {name: Flamer, strength: 4, ap: 5, rules: template}]}
  - {name: Flak crew, points: 100, models: 4, toughness: 3, save: 5+, weapons: [
      {name: Flak gun, range: 48, strength: 7, ap: 4, shots: 3, rules: [heavy, aa_mount]}]}
  - {name: Raptors, points: 110, models: 5, bs: 4, ws: 4, strength: 6, toughness: 4, initiative: 4, save: 3+, leadership: 9, jump: true, weapons: [
      {name: Plasma pistol, range: 12, strength: 7, ap: 2, count: 2}]}
vehicles:
  - {name: Hydra, points: 180, armour: 12/10/10, weapons: [
      {name: Hydra autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, rules: aa_mount},
      &bolter {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3}]}
  - {name: Leman Russ, points: 160, armour: 14/12/10, weapons: [
      {name: Battle cannon, range: 72, strength: 8, ap: 3, arc: turret, rules: [blast, ordnance]},
      &lascannon {name: Lascannon, range: 48, strength: 9, ap: 2}]}
  - {name: Chimera, points: 90, armour: 12/10/10, weapons: [
      &multilaser {name: Multi-laser, range: 36, strength: 6, ap: 6, shots: 3, arc: turret}, *bolter]}
  - {name: Griffon, points: 80, armour: 12/10/10, weapons: [
      {name: Heavy mortar, range: 48, minimum_range: 12, strength: 6, ap: 4, arc: front, rules: [blast, barrage, ordnance]}, *bolter]}
  - {name: Malcador, points: 270, armour: 13/12/11, structure_points: 2, weapons: [
      {name: Battle cannon, range: 72, strength: 8, ap: 3, arc: front, rules: [blast, ordnance]}, *lascannon,
      {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2, arc: turret}]}
flyers:  # of attack runs
  - {name: Thunderbolt, points: 150, armour: 11/11/10, rockets: 2, weapons: [
      &twin {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2},
      &cannons {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, count: 2}]}
  - {name: Lightning, points: 110, armour: 10/10/10, smart_bombs: 4, weapons: [*twin]}
  - {name: Vulture, points: 120, armour: 11/11/10, vtol: true, rockets: 4, weapons: [*bolter, *twin]}
  - {name: Valkyrie, points: 100, armour: 11/11/10, vtol: true, capacity: 12, weapons: [*multilaser, *bolter]}
  - {name: Aquila, points: 70, armour: 11/11/10, lander: true, capacity: 10, weapons: [*bolter]}
  - {name: Marauder, points: 240, armour: 11/11/10, structure_points: 3, bombs: 4, heavy_bombs: 3, weapons: [*twin, *multilaser]}
fliers:  # of the Gemini rules
  - {name: Thunderbolt, points: 170, flies: true, altitude: high, minimum_speed: 12, armour: 11/11/10, weapons: [*twin, *cannons]}
  - {name: Lightning, points: 120, flies: true, altitude: high, minimum_speed: 12, bomb_sights: true, armour: 10/10/10, weapons: [
      *twin, {name: Bombs, strength: 5, ap: 5, count: 2, rules: [bomb, one_use]}]}
  - {name: Vulture, points: 120, flies: true, speed: 24, minimum_speed: 0, armour: 11/11/10, weapons: [
      *multilaser, {name: Rocket, range: 72, strength: 8, ap: 3, count: 4, rules: one_use}]}
  - {name: Glider troops, points: 90, flies: true, models: 6, bs: 4, toughness: 3, save: 4+, leadership: 8, weapons: [
      *lasguns, {name: Frag grenades, strength: 4, ap: 6, rules: bomb}]}
  - {name: Razorwing flock, points: 80, flies: true, size: 1, speed: 36, models: 10, ws: 4, toughness: 3, initiative: 5, attacks: 2, leadership: 6}
  - {name: Harpies, points: 110, flies: true, speed: 18, minimum_speed: 0, ceiling: attack, models: 8, ws: 4, strength: 4, toughness: 4,
      initiative: 5, attacks: 2, leadership: 8, save: 5+, weapons: [{name: Stones, strength: null, count: 8, rules: [bomb, stone]}]}
shelters: [{name: Ruin, kind: ruin}, {name: Wood, kind: wood}, {name: Crater, kind: crater}, {name: Bunker, levels: 1}, {name: Block, levels: 2}]
obstacles: [{name: Rock, kind: solid}, {name: Tower, levels: 4}, {name: Marsh, dangerous: true}]
