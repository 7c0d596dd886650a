name: everything
title: A bit of everything
description: Uses every feature of the first version of the language.
credits: Made for these tests.
language: 1
players: 2-3
hook_order: owner
options:
  rounds: {default: 2, min: 1, max: 5}
  mood: {type: Suit, default: cups}
data:
  - {file: cards.csv, kind: Card, house: These cards are made up.}
bots: {rating: chances}
bounds: {max_score: 1000}
display:
  seats: [North, South, East]
  summary: headline
  hide: [deck]
  board: {style: graph, places: every(Town), mark: it.visitors}
