name: control
description: Plain values, logic, statements, calls and the end of a game.
language: 1
players: 2-4
options:
  case: plain_values
  size: 4
  pace: 1.5
  gentle: false
  mood: {type: Suit, default: cups}
