# What random battles are made of, besides the roster's flyers.
passengers:
  - {name: Veterans, points: 75, models: 6, bs: 4, toughness: 3, save: 4+, weapons: [
      {name: Meltagun, range: 12, strength: 8, ap: 1, count: 2, rules: melta}]}
  - {name: Scouts, points: 55, models: 5, bs: 4, toughness: 4, save: 4+, weapons: [
      {name: Bolter, range: 24, strength: 4, ap: 5, count: 5, rules: rapid_fire}]}
ground:
  - {name: Infantry, points: 60, models: 10, toughness: 3, save: 5+, weapons: [
      {name: Rifle, range: 24, strength: 3, count: 8, rules: rapid_fire},
      {name: Autocannon, range: 48, strength: 7, ap: 4, shots: 2, rules: heavy}]}
  - {name: Jump troops, points: 100, type: jump, models: 5, bs: 4, toughness: 4, save: 3+, weapons: [
      {name: Plasma pistol, range: 12, strength: 7, ap: 2, count: 2}]}
  - {name: Flak tank, points: 75, armour: 12/10/10, weapons: [
      {name: Flak cannon, range: 72, strength: 7, ap: 4, shots: 2, count: 2, rules: [skyfire, twin_linked]}]}
  - {name: Gun emplacement, points: 50, type: emplacement, armour: 11/11/11, hull_points: 2, weapons: [
      {name: Quad gun, range: 48, strength: 7, ap: 4, shots: 4, rules: [skyfire, interceptor]}]}
  - {name: Battle tank, points: 150, armour: 14/13/10, weapons: [
      {name: Battle cannon, range: 72, strength: 8, ap: 3, rules: [large_blast, ordnance]}]}
  - {name: Skimmer, points: 60, type: skimmer, bs: 4, armour: 10/10/10, hull_points: 2, weapons: [
      {name: Multi-melta, range: 24, strength: 8, ap: 1, rules: melta}]}
terrain:
  - {name: Ruin, type: ruin, radius: 4}
  - {name: Wood, type: wood, radius: 5}
  - {name: Crater, type: crater, radius: 3}
  - {name: Crag, type: solid, radius: 3, height: 5}
  - {name: Spire, type: solid, radius: 2, height: 12}
