name: starter
title: Tiptoe
description: Rob a sleeping dragon, and know when to leave. A ten-minute game to learn the language from.
credits: An original game, made for arbitre.
language: 1
players: 2-4
options:
  nights: {default: 5, min: 1, max: 12, description: Length of the game}
data:
  - {file: treasures.csv, kind: Treasure}
pages: [how_to_play.md, advice.md]
bots: {rating: chances}
display:
  seats: [Magpie, Ferret, Weasel, Fox]
  tip: Gold counts only once you are out of the cave. The fuller your sack, the likelier you are to wake the dragon.
  summary: warning
  hide: [deck]
