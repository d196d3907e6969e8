# The sky alone: should I take the Dogfight, and with which pair?
#   flyer solve --game air-war --scenario configs/air-war-sky.yaml
name: Contest for the high air
table: false               # a flyer that arrives takes no further part
superiority_weight: 0.05   # what a game turn of Air Superiority is worth, where a whole force is 1

blue:
  name: Space Marines
  flyers: [stormhawk, stormtalon]

red:
  name: Necrons
  flyers:
    - datasheet: night-scythe
      passengers: 130      # points alone will do here; they are lost with their Transport
