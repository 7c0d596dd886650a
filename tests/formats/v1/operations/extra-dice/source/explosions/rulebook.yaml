name: explosions
description: Counts of dice that explode.
language: 1
players: 1
options:
  case: extra_dice_count
data:
  - {file: cards.csv, kind: Card}
