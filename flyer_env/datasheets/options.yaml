# Every flyer of the roster, in order, with the weapons that it may take, and which of its own each replaces.
stormhawk:
  - weapon:
      name: Icarus stormcannon
      range: 48
      strength: 7
      ap: 4
      shots: 3
      arc: hull
      rules: [interceptor, skyfire]
    replaces: Las-talon
  - weapon:
      name: Skyhammer missile launcher
      range: 60
      strength: 7
      ap: 4
      shots: 3
      arc: hull
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Typhoon missile launcher (krak)
      range: 48
      strength: 8
      ap: 3
      shots: 2
      arc: hull
    replaces: Twin-linked heavy bolter
stormtalon:
  - weapon:
      name: Skyhammer missile launcher
      range: 60
      strength: 7
      ap: 4
      shots: 3
      arc: hull
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Twin-linked lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: hull
      rules: [twin_linked]
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Typhoon missile launcher (krak)
      range: 48
      strength: 8
      ap: 3
      shots: 2
      arc: hull
    replaces: Twin-linked heavy bolter
stormraven:
  - weapon:
      name: Twin-linked lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: turret
      rules: [twin_linked]
    replaces: Twin-linked assault cannon
  - weapon:
      name: Twin-linked multi-melta
      range: 24
      strength: 8
      ap: 1
      shots: 1
      arc: hull
      rules: [melta, twin_linked]
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Typhoon missile launcher (krak)
      range: 48
      strength: 8
      ap: 3
      shots: 2
      arc: hull
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Hurricane bolter
      range: 24
      strength: 4
      ap: 5
      shots: 3
      count: 2
      arc: side
      rules: [rapid_fire, twin_linked]
stormfang:
  - weapon:
      name: Skyhammer missile launcher
      range: 60
      strength: 7
      ap: 4
      shots: 3
      arc: hull
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Twin-linked multi-melta
      range: 24
      strength: 8
      ap: 1
      shots: 1
      count: 2
      arc: hull
      rules: [melta, twin_linked]
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Twin-linked lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: hull
      rules: [twin_linked]
    replaces: Stormstrike missile
stormwolf:
  - weapon:
      name: Skyhammer missile launcher
      range: 60
      strength: 7
      ap: 4
      shots: 3
      arc: hull
    replaces: Twin-linked heavy bolter
  - weapon:
      name: Twin-linked multi-melta
      range: 24
      strength: 8
      ap: 1
      shots: 1
      count: 2
      arc: hull
      rules: [melta, twin_linked]
    replaces: Twin-linked heavy bolter
nephilim:
  - weapon:
      name: Twin-linked lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: hull
      rules: [twin_linked]
    replaces: Avenger mega bolter
dark-talon: []
corvus:
  - weapon:
      name: Twin-linked lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: hull
      rules: [twin_linked]
    replaces: Twin-linked assault cannon
  - weapon:
      name: Twin-linked blackstar rocket launcher (corvid)
      range: 30
      strength: 6
      ap: 4
      shots: D6
      arc: hull
      rules: [skyfire, twin_linked]
    replaces: Stormstrike missile
  - weapon:
      name: Hurricane bolter
      range: 24
      strength: 4
      ap: 5
      shots: 3
      arc: hull
      rules: [rapid_fire, twin_linked]
valkyrie:
  - weapon:
      name: Lascannon
      range: 48
      strength: 9
      ap: 2
      shots: 1
      arc: hull
    replaces: Multi-laser
  - weapon:
      name: Heavy bolter
      range: 36
      strength: 5
      ap: 4
      shots: 3
      count: 2
      arc: side
heldrake:
  - weapon:
      name: Baleflamer
      range: null
      strength: 6
      ap: 3
      shots: 1
      arc: hull
      rules: [soul_blaze, template, torrent]
    replaces: Hades autocannon
crimson-hunter: []
crimson-hunter-exarch:
  - weapon:
      name: Starcannon
      range: 36
      strength: 6
      ap: 2
      shots: 2
      count: 2
      arc: hull
    replaces: Bright lance
hemlock: []
razorwing:
  - weapon:
      name: Dark lance
      range: 36
      strength: 8
      ap: 2
      shots: 1
      count: 2
      arc: hull
      rules: [lance]
    replaces: Disintegrator cannon
voidraven: []
doom-scythe: []
night-scythe: []
dakkajet:
  - weapon:
      name: Twin-linked supa shoota
      range: 36
      strength: 6
      ap: 4
      shots: 3
      arc: hull
      rules: [twin_linked]
burna-bommer: []
blitza-bommer: []
wazbom:
  - weapon:
      name: Twin-linked supa shoota
      range: 36
      strength: 6
      ap: 4
      shots: 3
      arc: turret
      rules: [interceptor, twin_linked]
razorshark:
  - weapon:
      name: Missile pod
      range: 36
      strength: 7
      ap: 4
      shots: 2
      arc: hull
    replaces: Burst cannon
sun-shark:
  - weapon:
      name: Twin-linked missile pod
      range: 36
      strength: 7
      ap: 4
      shots: 2
      arc: turret
      rules: [twin_linked]
    replaces: Missile pod
vendetta:
  - weapon:
      name: Heavy bolter
      range: 36
      strength: 5
      ap: 4
      shots: 3
      count: 2
      arc: side
