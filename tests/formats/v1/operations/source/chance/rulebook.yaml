name: chance
description: Dice, tables, picks and shuffles.
language: 1
players: 2-4
options:
  case: seeded_dice_follow_the_recipe
data:
  - {file: cards.csv, kind: Card}
