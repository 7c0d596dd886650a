name: things
description: Things, players, fields and zones.
language: 1
players: 2-4
options:
  case: things_have_words
