# The built-in agent `generalist` of this game. It never meets the held-out battles.
#   flyer train configs/generalists/altitude.yaml --out runs/altitude

algo: self-play
game: altitude
settings:
  scenario: random:0-399
steps: 14_000_000
stages: 7
hidden: [96, 64]
