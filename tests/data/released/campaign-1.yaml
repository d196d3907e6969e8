format_version: 1
battles: 3
blue_wins: 1
red_wins: 1
scenario:
  name: The Ridge Campaign
  blue:
    faction: Space Marines
    flyers:
    - datasheet: stormhawk
      name: Vex
      skills: [hard_target]
      kills: 5
    - {datasheet: stormtalon, name: Rookie 1}
  red:
    faction: Orks
    flyers:
    - {datasheet: dakkajet, name: Gitsnik, wing: Red Wunz}
    - {datasheet: dakkajet, name: Zog, wing: Red Wunz, kills: 2}
    - {datasheet: blitza-bommer, name: Blitza-bommer}
wounded: [Vex]
fallen:
- {name: Orsa, side: blue, flyer: Stormtalon Gunship, kills: 7, battle: 1}
log:
- winner: red
  sorties:
  - {pilot: Orsa, kills: 1, lost: exploded, casualty: kia}
  - {pilot: Zog, kills: 2}
- winner: blue
  sorties:
  - pilot: Vex
    kills: 1
    skills: [hard_target]
- winner: draw
  sorties:
  - {pilot: Vex, lost: wrecked, casualty: wia}
