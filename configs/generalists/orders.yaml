# The built-in agent `generalist` of this game. It never meets the default scenario.
#   flyer train configs/generalists/orders.yaml --out runs/orders

algo: self-play
game: orders
settings: {scenario: {turns: 2, first: [dakkajet], second: [valkyrie]}}
random_matchups: 200
steps: 4_500_000
stages: 1
hidden: [48]
