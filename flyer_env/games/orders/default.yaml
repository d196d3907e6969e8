# Two Imperial fighters meet an escorted Ork bomma before it reaches their convoy.
# Two turns, single weapons and a few forbidden Orders keep it small enough to solve exactly in seconds.
turns: 2
first:
  name: Imperial Navy
  flyers:
    - name: Lightning
      points: 130
      race: human
      bs: 3
      armour: 10/10/10
      never: ram
      weapons:
        - {name: Twin lascannon, range: 48, strength: 9, ap: 2, rules: twin-linked}
    - name: Thunderbolt
      points: 150
      race: human
      bs: 3
      armour: 10/10/10
      never: ram, disengage
      weapons:
        - {name: Quad autocannon, range: 48, strength: 7, ap: 4, shots: 4}
  ground:
    - {name: Convoy, points: 160, armour: 12/12/10}
second:
  name: Ork raiders
  flyers:
    - name: Fighta
      points: 110
      race: ork
      bs: 2
      armour: 10/10/10
      order: escort
      never: ram, disengage
      weapons:
        - {name: Big shootas, range: 36, strength: 5, ap: 5, shots: 9, rules: twin-linked}
    - name: Bomma
      points: 140
      race: ork
      bs: 2
      armour: 10/10/10
      order: ground attack
      never: escort, disengage
      weapons:
        - {name: Big bomm, range: -, strength: 9, ap: 1, rules: [bomb, armourbane], heavy_store: true}
