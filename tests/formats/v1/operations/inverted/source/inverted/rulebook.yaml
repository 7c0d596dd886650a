name: inverted
players: 2
