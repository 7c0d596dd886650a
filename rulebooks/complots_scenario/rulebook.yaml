name: complots_scenario
title: "Complots Cosmiques : Le Siège de Célestia"
description: A scenario in which two Gardiens hold Célestia against two Dévoreurs as the Void rises. In French.
credits: An invented scenario for Complots Cosmiques, a game from the world of Loreval published on JdRWiki.
language: 1
extends: complots
pages: [siege.md]
players: 4
options:
  durée: {type: Durée, default: aventure, description: Number of rounds}
data:
  - {file: objectives.csv, kind: ObjectifDuSiège, house: "The game's text gives no scenario."}
display:
  seats: [Gardien 1, Dévoreur 1, Gardien 2, Dévoreur 2]
