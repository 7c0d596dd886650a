name: xiii
title: "XIII : Le Complot"
description: Rival teams race across a map to solve investigations, and fight when they meet. In French and English.
credits:
  - Game by Pascal Bernard, with art by William Vance, published by Week End Games in 2001.
  - Rules after the summary in French Wikipedia. The map, the figures and the cards are this rulebook's own.
  - Characters and many places are named after the comic XIII, by Jean Van Hamme and William Vance.
language: 1
locale: fr
players: 2-4
pages: [regles.md, conseils.md, univers.md]
options:
  tours: {default: 8, min: 1, max: 8, description: Nombre de tours}
data:
  - file: data/places.csv
    kind: Lieu
    columns: {routes: links}
    house: The text gives no map, only that it has about thirty places.
  - file: data/characters.csv
    kind: Personnage
    house: The text lists no character.
  - file: data/units.csv
    kind: Modèle
    house: The text gives the units' costs and powers, but no combat value or life.
  - file: data/investigations.csv
    kind: Enquête
    house: The text gives one investigation, at place 27. The others, and every title, are invented.
  - file: data/raids.csv
    kind: Raid
    house: The text gives one fighting mission, at place 4. The others, and every title, are invented.
  - file: data/side_missions.csv
    kind: MissionSecondaire
    house: The text lists no secondary mission.
  - file: data/weapons.csv
    kind: Arme
    house: The text lists no combat card.
  - file: data/clues.csv
    kind: Indice
    house: The text lists no investigation card.
bots: {rating: chances}
display:
  seats: [Alpha, Bravo, Charlie, Delta]
  summary: situation
  board:
    style: graph
    places: every(Lieu)
    mark: >-
      [("neutres {count(it.troupes(p))}" if p == none else "{p} {count(it.troupes(p))}") for p in it.camps]
      + (["mission"] if it.marqueur != none else [])
  hide: [Camp, réserve, pioche, défausse, dossiers, classées, links, numéro, départ, vedette, modèle, recrues]
