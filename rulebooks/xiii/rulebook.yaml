name: xiii
title: "XIII : Le Complot"
description: Des équipes rivales parcourent la carte pour résoudre des enquêtes, et se battent quand elles se croisent.
credits:
  - Jeu de Pascal Bernard, illustré par William Vance, édité par Week End Games en 2001.
  - Règles d'après le résumé de Wikipédia en français. La carte, les chiffres et les cartes à jouer sont propres à cette version.
  - Les personnages et bien des lieux tirent leur nom de la bande dessinée XIII, de Jean Van Hamme et William Vance.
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
