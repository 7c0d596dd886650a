name: complots_scenario
title: "Complots Cosmiques : Le Siège de Célestia"
description: Un scénario où deux Gardiens défendent Célestia contre deux Dévoreurs, tandis que monte le Néant.
credits: Scénario inventé pour Complots Cosmiques, jeu de l'univers de Loreval publié sur JdRWiki.
language: 1
extends: complots
pages: [siege.md]
players: 4
options:
  durée: {type: Durée, default: aventure, description: Nombre de tours}
data:
  - {file: objectives.csv, kind: ObjectifDuSiège, house: "The game's text gives no scenario."}
display:
  seats: [Gardien 1, Dévoreur 1, Gardien 2, Dévoreur 2]
