name: duel
title: "Duel <img src=x onerror=alert(1)>"
players: 2
options:
  scene: {type: Scene, default: cards, description: Which small game to play}
  rounds: {default: 2, min: 1, max: 2}
display:
  seats: [North, South]
  hide: [Spot]
  board: {style: table, area: 'shape(point(0, 0), 20, 10, 0)', places: every(Spot), shape: 'shape(it.at, 2, 2, 1)'}
