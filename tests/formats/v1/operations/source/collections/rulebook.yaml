name: collections
description: Lists, maps and comprehensions.
language: 1
players: 2-4
options:
  case: lists_keep_order_and_repeats
