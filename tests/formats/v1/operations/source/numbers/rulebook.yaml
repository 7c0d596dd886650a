name: numbers
description: Whole numbers, reals, points and shapes.
language: 1
players: 2-4
options:
  case: order_by_less
