blue:
  flyers:
  - datasheet:
      id: null
      based_on: stormhawk
      name: Stormhawk Interceptor
      factions: [Space Marines]
      points: 125
      role: fighter
      pursuit: 3
      agility: 3
      bs: 4
      armour: {front: 12, side: 11, rear: 11}
      hull_points: 2
      hover: false
      transport: false
      invulnerable_save: null
      rules: [extra_armour]
      ignored_rules: []
      skills: []
      weapons:
      - name: Twin-linked assault cannon
        range: 24
        strength: 6
        ap: 4
        shots: 4
        count: 1
        arc: hull
        bs: null
        rules: [rending, twin_linked]
        ignored_rules: []
      - name: Las-talon
        range: 24
        strength: 9
        ap: 2
        shots: 2
        count: 1
        arc: hull
        bs: null
        rules: []
        ignored_rules: []
      - name: Twin-linked heavy bolter
        range: 36
        strength: 5
        ap: 4
        shots: 3
        count: 1
        arc: hull
        bs: null
        rules: [twin_linked]
        ignored_rules: []
      condition: null
    name: Vex
  - datasheet:
      id: null
      based_on: vendetta
      name: Vendetta
      factions: [Astra Militarum]
      points: 170
      role: attack
      pursuit: 1
      agility: 3
      bs: 3
      armour: {front: 12, side: 12, rear: 10}
      hull_points: 3
      hover: true
      transport: true
      invulnerable_save: null
      rules: [grav_chute_insertion, extra_armour, searchlight]
      ignored_rules: []
      skills: []
      weapons:
      - name: Twin-linked lascannon
        range: 48
        strength: 9
        ap: 2
        shots: 1
        count: 1
        arc: hull
        bs: null
        rules: [twin_linked]
        ignored_rules: []
      - name: Heavy bolter
        range: 36
        strength: 5
        ap: 4
        shots: 3
        count: 1
        arc: side
        bs: null
        rules: []
        ignored_rules: []
      condition: null
    name: Orsa
red:
  flyers:
  - datasheet:
      id: null
      based_on: dakkajet
      name: Dakkajet
      factions: [Orks]
      points: 110
      role: fighter
      pursuit: 4
      agility: 2
      bs: 2
      armour: {front: 10, side: 10, rear: 10}
      hull_points: 3
      hover: false
      transport: false
      invulnerable_save: null
      rules: [armoured_ceramite]
      ignored_rules: [armoured_ceramite, heavy_2]
      skills: []
      weapons:
      - name: 2x Twin-linked shoota
        range: 36
        strength: 6
        ap: null
        shots: 1
        count: 1
        arc: hull
        bs: null
        rules: [heavy_2]
        ignored_rules: [heavy_2]
      condition: null
    name: Zog
  ground:
  - name: Flakk
    x: 30.0
    y: 40.0
    weapons:
    - {name: 2x Twin-linked gun, range: 48, strength: 7}
    armour: {front: 10, side: 10, rear: 10}
