# An Ace hunts a Wing of two. Try it with:
#   flyer solve --game aces-high --scenario configs/aces-high.yaml
#   flyer play --game aces-high --scenario configs/aces-high.yaml --agents human scripted
name: The Crimson Hunter's tally

ace: crimson-hunter      # a roster name, or a datasheet's fields
skills: [crack_shot]     # any of the skills in docs/skills.md

wing: dakkajet
count: 2                 # 1 to 4. With two or more, the first leads and rolls for an ability
faction: Orks            # whose Wing Leader table; by default the first on the datasheet

rounds: 3                # 1 to 20

# The Dogfight's options, with their defaults.
electives: true          # daemonforge, rokkit boostaz, markerlights and Gets Hot
damage_weight: 0.5       # what all of a flyer's hull points are worth, where a kill is 1
arcs: true
fighter_skyfire: false
