name: transport
title: Transport de fonds
description: An Alkemy scenario, in which each warband carries treasure across the table. In French.
credits:
  - A scenario in the Origin format for Alkemy, a game created by Kraken Editions (alkemy-the-game.com). Its text names no author.
language: 1
extends: alkemy
pages: [scenario.md, alkemy.md, conseils.md]
players: 2
options:
  tours: {default: 8, min: 1, max: 30, description: Rounds before time runs out}
  décors: {default: 10, min: 10, max: 16, description: Pieces of scenery}
display:
  standing: '"trésors livrés : {it.score} sur 3"'
