# Two flyers a side, over a whole game of six turns. It is solved and graded exactly:
#   flyer solve --game orders --scenario configs/orders-duel.yaml
#   flyer evaluate scripted --game orders --scenario configs/orders-duel.yaml
first:
  name: Orks
  flyers: [dakkajet, dakkajet]
second:
  name: Necrons
  flyers: [night-scythe, night-scythe]
