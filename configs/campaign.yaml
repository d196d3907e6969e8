# Two small forces with named pilots, to begin a campaign from:
#   flyer campaign new ridge.yaml --scenario configs/campaign.yaml
# It is an ordinary air-war scenario. Each flyer's pilot may have a name, kills and skills.
name: The Ridge Campaign
blue:
  faction: Space Marines          # the row of the Wing Leader table, which gives three of the six Ace skills
  flyers:
    - {pilot: Vex, flyer: stormhawk, kills: 4}                       # one kill short of being an Ace
    - {pilot: Orsa, flyer: stormtalon, kills: 6, skills: crack_shot}
red:
  faction: Orks
  flyers:
    - {pilot: Gitsnik, flyer: dakkajet, wing: Red Wunz}
    - {pilot: Zog, flyer: dakkajet, wing: Red Wunz}
    - blitza-bommer               # a pilot without a name takes the flyer's
