# Every flyer of the roster, in order, with the weapons that it may take in place of its own.
stormhawk:
  - name: Icarus stormcannon
    range: 48
    strength: 7
    ap: 4
    shots: 3
    arc: hull
    rules: [interceptor, skyfire]
  - name: Skyhammer missile launcher
    range: 60
    strength: 7
    ap: 4
    shots: 3
    arc: hull
  - name: Typhoon missile launcher (krak)
    range: 48
    strength: 8
    ap: 3
    shots: 2
    arc: hull
stormtalon:
  - name: Skyhammer missile launcher
    range: 60
    strength: 7
    ap: 4
    shots: 3
    arc: hull
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [twin_linked]
  - name: Typhoon missile launcher (krak)
    range: 48
    strength: 8
    ap: 3
    shots: 2
    arc: hull
stormraven:
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: turret
    rules: [twin_linked]
  - name: Twin-linked multi-melta
    range: 24
    strength: 8
    ap: 1
    shots: 1
    arc: hull
    rules: [melta, twin_linked]
  - name: Typhoon missile launcher (krak)
    range: 48
    strength: 8
    ap: 3
    shots: 2
    arc: hull
  - name: Hurricane bolter
    range: 24
    strength: 4
    ap: 5
    shots: 3
    count: 2
    arc: side
    rules: [rapid_fire, twin_linked]
stormfang:
  - name: Skyhammer missile launcher
    range: 60
    strength: 7
    ap: 4
    shots: 3
    arc: hull
  - name: Twin-linked multi-melta
    range: 24
    strength: 8
    ap: 1
    shots: 1
    count: 2
    arc: hull
    rules: [melta, twin_linked]
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [twin_linked]
stormwolf:
  - name: Skyhammer missile launcher
    range: 60
    strength: 7
    ap: 4
    shots: 3
    arc: hull
  - name: Twin-linked multi-melta
    range: 24
    strength: 8
    ap: 1
    shots: 1
    count: 2
    arc: hull
    rules: [melta, twin_linked]
nephilim:
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [twin_linked]
dark-talon: []
corvus:
  - name: Twin-linked lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
    rules: [twin_linked]
  - name: Twin-linked blackstar rocket launcher (corvid)
    range: 30
    strength: 6
    ap: 4
    shots: D6
    arc: hull
    rules: [skyfire, twin_linked]
  - name: Hurricane bolter
    range: 24
    strength: 4
    ap: 5
    shots: 3
    arc: hull
    rules: [rapid_fire, twin_linked]
valkyrie:
  - name: Lascannon
    range: 48
    strength: 9
    ap: 2
    shots: 1
    arc: hull
  - name: Heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    count: 2
    arc: side
heldrake:
  - name: Baleflamer
    range: null
    strength: 6
    ap: 3
    shots: 1
    arc: hull
    rules: [soul_blaze, template, torrent]
crimson-hunter: []
crimson-hunter-exarch:
  - name: Starcannon
    range: 36
    strength: 6
    ap: 2
    shots: 2
    count: 2
    arc: hull
hemlock: []
razorwing:
  - name: Dark lance
    range: 36
    strength: 8
    ap: 2
    shots: 1
    count: 2
    arc: hull
    rules: [lance]
voidraven: []
doom-scythe: []
night-scythe: []
dakkajet:
  - name: Twin-linked supa shoota
    range: 36
    strength: 6
    ap: 4
    shots: 3
    arc: hull
    rules: [twin_linked]
burna-bommer: []
blitza-bommer: []
wazbom:
  - name: Twin-linked supa shoota
    range: 36
    strength: 6
    ap: 4
    shots: 3
    arc: turret
    rules: [interceptor, twin_linked]
razorshark:
  - name: Missile pod
    range: 36
    strength: 7
    ap: 4
    shots: 2
    arc: hull
sun-shark:
  - name: Twin-linked missile pod
    range: 36
    strength: 7
    ap: 4
    shots: 2
    arc: turret
    rules: [twin_linked]
vendetta:
  - name: Heavy bolter
    range: 36
    strength: 5
    ap: 4
    shots: 3
    count: 2
    arc: side
