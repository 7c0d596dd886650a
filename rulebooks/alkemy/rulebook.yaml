name: alkemy
title: Alkemy
description: A skirmish between two warbands of miniatures, moved in inches. In French.
credits:
  - Alkemy was created by Kraken Editions. Its site is alkemy-the-game.com.
  - Rules after the publisher's articles and players' summaries. The warbands and many numbers are this rulebook's own.
language: 1
locale: fr
pages: [regles.md, conseils.md]
players: 2
options:
  tours: {default: 6, min: 1, max: 30, description: Number of rounds}
  décors: {default: 6, min: 4, max: 8, description: Pieces of scenery}
  composants: {default: 3, min: 2, max: 4, description: Component tokens for each player}
data:
  - file: warbands/profiles.csv
    kind: Profil
    house: No whole profile is public. These are invented, in the range of the few figures that are known.
  - file: scenery.csv
    kind: Modèle
    house: Players bring their own scenery. These pieces stand in for it.
bots: {rating: chances}
display:
  seats: [Azur, Pourpre]
  summary: situation
  standing: '"{it.score} PV · figurines en jeu : {count(it.troupe)}"'
  hide: [Profil, Modèle, Bande, CarteDeCombat, Formule, Décor, décors, forme, marque, profil, sens, actrice, visée, manche]
  board: {style: table, area: plateau, places: pièces, shape: it.forme, mark: inscription(it)}
