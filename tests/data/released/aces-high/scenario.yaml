rounds: 2
ace:
  {name: Hunter, role: fighter, pursuit: 3, agility: 3, bs: 4, armour: 11/11/10, hull_points: 2,
   weapons: [{name: Missile, range: 72, strength: 8, ap: 3, count: 2, arc: turret, rules: [one_use]}]}
wing:
  {name: Prey, role: fighter, pursuit: 3, agility: 3, bs: 3, armour: 10/10/10, hull_points: 2,
   weapons: [{name: Cannon, range: 72, strength: 7, arc: turret}]}
