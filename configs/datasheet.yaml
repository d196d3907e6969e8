# A flyer of your own. Copy this file, change it, and name it wherever a flyer is asked for:
#
#     flyer show configs/datasheet.yaml
#     flyer solve configs/datasheet.yaml valkyrie
#
# docs/datasheets.md describes every field. Letter case, inch marks and dashes may be as a book prints them.

name: Kestrel Gunship
role: Attack Flyer            # Fighter, Attack Flyer or Bomber
pursuit: 3
agility: 2
bs: 4
armour: 12/11/10              # front, side, rear
hull_points: 3
invulnerable_save: 5+         # optional
points: 165                   # optional

# An unknown rule is refused, in case it is a slip. List it under ignored_rules too, and it is carried without effect.
rules: [Extra Armour, Ceramite Plating, Locator Beacon]
ignored_rules: [Locator Beacon]

weapons:
  - name: Chin cannon
    range: 36"
    strength: 7               # or dice such as D6+4, or D
    ap: 4
    shots: 3                  # 1 if left out; may be dice
    arc: turret               # hull if left out; or front, side, rear
    rules: [Twin-linked]
  - name: Two flak missiles   # or name: Flak missile, and count: 2
    range: 48"
    strength: 8
    ap: -
    type: Heavy 1, Skyfire, One Use Only
  - Las-talon                 # a weapon from the roster needs only its name

# To change a roster flyer instead, give just what differs:
#
#     based_on: stormhawk
#     add: [Icarus stormcannon, Extra Armour, 2x Hellstrike missile]
#     remove: [Twin-linked heavy bolter]

# To start damaged, as in the middle of a battle:
#
# condition:
#   hull_points: 2
#   weapons_lost: [Chin cannon]
#   weapons_spent: [Flak missile]
