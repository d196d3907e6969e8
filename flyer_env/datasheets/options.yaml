# Every flyer of the roster, in order, with what it may buy. `roster.Option` says what the fields mean.
stormhawk:
  - weapon: {name: Icarus stormcannon, range: 48, strength: 7, ap: 4, shots: 3, rules: [interceptor, skyfire]}
    points: 0
    replaces: Las-talon
  - weapon: {name: Skyhammer missile launcher, range: 60, strength: 7, ap: 4, shots: 3}
    points: 5
    replaces: Twin-linked heavy bolter
  - weapon: {name: Typhoon missile launcher (krak), range: 48, strength: 8, ap: 3, shots: 2}
    points: 20
    replaces: Twin-linked heavy bolter
stormtalon:
  - weapon: {name: Skyhammer missile launcher, range: 60, strength: 7, ap: 4, shots: 3}
    points: 5
    replaces: Twin-linked heavy bolter
  - weapon: {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
    points: 15
    replaces: Twin-linked heavy bolter
  - weapon: {name: Typhoon missile launcher (krak), range: 48, strength: 8, ap: 3, shots: 2}
    points: 20
    replaces: Twin-linked heavy bolter
stormraven:
  - weapon: {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, arc: turret, rules: [twin_linked]}
    points: 0
    replaces: Twin-linked assault cannon
  - weapon: {name: Twin-linked plasma cannon, range: 36, strength: 7, ap: 2, arc: turret,
             rules: [blast, gets_hot, twin_linked]}
    points: 0
    replaces: Twin-linked assault cannon
  - weapon: {name: Twin-linked multi-melta, range: 24, strength: 8, ap: 1, rules: [melta, twin_linked]}
    points: 0
    replaces: Twin-linked heavy bolter
  - weapon: {name: Typhoon missile launcher (krak), range: 48, strength: 8, ap: 3, shots: 2}
    points: 25
    replaces: Twin-linked heavy bolter
  - weapon: {name: Hurricane bolter, range: 24, strength: 4, ap: 5, shots: 3, count: 2, arc: side,
             rules: [rapid_fire, twin_linked]}
    points: 30
  - {rule: extra_armour, points: 5}
  - {rule: searchlight, points: 1}
  - {rule: locator_beacon, points: 10}
stormfang:
  - weapon: {name: Skyhammer missile launcher, range: 60, strength: 7, ap: 4, shots: 3}
    points: 0
    replaces: Twin-linked heavy bolter
  - weapon: {name: Twin-linked multi-melta, range: 24, strength: 8, ap: 1, count: 2, rules: [melta, twin_linked]}
    points: 20
    replaces: Twin-linked heavy bolter
  - weapon: {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
    points: 15
    replaces: Stormstrike missile
stormwolf:
  - weapon: {name: Skyhammer missile launcher, range: 60, strength: 7, ap: 4, shots: 3}
    points: 0
    replaces: Twin-linked heavy bolter
  - weapon: {name: Twin-linked multi-melta, range: 24, strength: 8, ap: 1, count: 2, rules: [melta, twin_linked]}
    points: 20
    replaces: Twin-linked heavy bolter
nephilim:
  - weapon: {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
    points: 5
    replaces: Avenger mega bolter
dark-talon: []
corvus:
  - weapon: {name: Twin-linked lascannon, range: 48, strength: 9, ap: 2, rules: [twin_linked]}
    points: 0
    replaces: Twin-linked assault cannon
  - weapon: {name: Twin-linked blackstar rocket launcher (corvid), range: 30, strength: 6, ap: 4, shots: D6,
             rules: [skyfire, twin_linked]}
    points: 15
    replaces: Stormstrike missile
  - weapon: {name: Hurricane bolter, range: 24, strength: 4, ap: 5, shots: 3, rules: [rapid_fire, twin_linked]}
    points: 15
  - {rule: extra_armour, points: 5}
  - {rule: searchlight, points: 1}
  - {rule: locator_beacon, points: 10}
  - {rule: auspex_array, points: 10, group: array}
  - {rule: infernum_halo_launcher, points: 5, group: array}
valkyrie:
  - weapon: {name: Lascannon, range: 48, strength: 9, ap: 2}
    points: 10
    replaces: Multi-laser
  - weapon: {name: Multiple rocket pod, range: 24, strength: 4, ap: 6, count: 2, rules: [blast], blast_size: large}
    points: 10
    replaces: Hellstrike missile
  - weapon: {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 2, arc: side}
    points: 20
heldrake:
  - weapon: {name: Baleflamer, range: null, strength: 6, ap: 3, rules: [soul_blaze, template, torrent]}
    points: 0
    replaces: Hades autocannon
crimson-hunter: []
crimson-hunter-exarch:
  - weapon: {name: Starcannon, range: 36, strength: 6, ap: 2, shots: 2, count: 2}
    points: 0
    replaces: Bright lance
hemlock: []
razorwing:
  - weapon: {name: Dark lance, range: 36, strength: 8, ap: 2, count: 2, rules: [lance]}
    points: 10
    replaces: Disintegrator cannon
  - weapon: {name: Splinter cannon, range: 36, strength: 1, ap: 5, shots: 6, rules: [poisoned]}
    points: 10
    replaces: Twin-linked splinter rifle
  - weapon: {name: Necrotoxin missile, range: 48, strength: 1, rules: [blast, one_use, poisoned], blast_size: large, poisoned_on: 2}
    points: 0
    replaces: 1x Monoscythe missile
    most: 4
  - weapon: {name: Shatterfield missile, range: 48, strength: 7, rules: [blast, one_use], blast_size: large}
    points: 5
    replaces: 1x Monoscythe missile
    most: 4
  - {rule: night_shields, points: 15}
voidraven:
  - weapon: {name: Dark scythe, range: 24, strength: 8, ap: 2, count: 2, rules: [blast, lance]}
    points: 0
    replaces: Void lance
  - weapon: {name: Shatterfield missile, range: 48, strength: 7, count: 4, rules: [blast, one_use], blast_size: large}
    points: 40
    group: missiles
  - weapon: {name: Implosion missile, range: 48, strength: 6, ap: 2, count: 4, rules: [blast, one_use]}
    points: 60
    group: missiles
  - {parts: [2x Shatterfield missile, 2x Implosion missile], points: 50, group: missiles}
  - {rule: night_shields, points: 15}
doom-scythe: []
night-scythe: []
dakkajet:
  - weapon: {name: Twin-linked supa shoota, range: 36, strength: 6, ap: 4, shots: 3, rules: [twin_linked]}
    points: 20
  - {rule: flyboss, points: 15}
  - {rule: red_paint, points: 5}
burna-bommer:
  - weapon: {name: Skorcha missile, range: 24, strength: 5, ap: 4, rules: [blast, ignores_cover, one_use]}
    points: 10
    most: 6
  - {rule: red_paint, points: 5}
blitza-bommer:
  - {rule: red_paint, points: 5}
wazbom:
  - weapon: {name: Twin-linked supa shoota, range: 36, strength: 6, ap: 4, shots: 3, arc: turret,
             rules: [interceptor, twin_linked]}
    points: 20
  - weapon: {name: Twin-linked tellyport mega-blasta, range: 18, strength: 8, ap: 2, rules: [blast, twin_linked]}
    points: 5
    replaces: Twin-linked kustom mega-kannon
  - {rule: kustom_force_field, points: 25, replaces: stikkbomb_flinga}
  - {rule: red_paint, points: 5}
razorshark:
  - weapon: {name: Missile pod, range: 36, strength: 7, ap: 4, shots: 2}
    points: 5
    replaces: Burst cannon
  - {rule: disruption_pod, points: 15}
  - {rule: decoy_launchers, points: 3}
  - {rule: blacksun_filter, points: 1}
sun-shark:
  - weapon: {name: Twin-linked missile pod, range: 36, strength: 7, ap: 4, shots: 2, arc: turret, rules: [twin_linked]}
    points: 5
    replaces: Missile pod
  - {rule: disruption_pod, points: 15}
  - {rule: decoy_launchers, points: 3}
  - {rule: blacksun_filter, points: 1}
vendetta:
  - weapon: {name: Hellfury missile, range: 72, strength: 4, ap: 5, count: 2,
             rules: [blast, ignores_cover, one_use], blast_size: large}
    points: 0
    replaces: 2x Twin-linked lascannon
  - weapon: {name: Heavy bolter, range: 36, strength: 5, ap: 4, shots: 3, count: 2, arc: side}
    points: 20
