name: veillee
title: Veillée
locale: fr
players: 2
pages: [regles.md]
options:
  mise: {default: 1, min: 1, max: 3, description: Ce que vaut une bûche}
display:
  standing: '"{count(it.main)} en main"'
  tip: Gardez une bûche.
