name: secrets
description: Texts, and who may read them.
language: 1
players: 2-4
options:
  case: say_reaches_its_audience
