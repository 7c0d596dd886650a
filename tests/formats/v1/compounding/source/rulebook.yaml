name: compounding
description: Counts of dice that explode, in each place where a compiled rulebook holds dice.
language: 1
players: 1
data:
  - {file: cards.csv, kind: Card}
