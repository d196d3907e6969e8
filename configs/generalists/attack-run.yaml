# The built-in agent `generalist` of this game. It never meets the held-out battles.
#   flyer train configs/generalists/attack-run.yaml --out runs/attack-run

algo: self-play
game: attack-run
settings:
  scenario: random:0-399
steps: 12_000_000
stages: 6
hidden: [96, 64]
