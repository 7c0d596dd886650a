name: complots
title: Complots Cosmiques
description: Héros, Avatars et Monstres poursuivent des buts secrets à travers des mondes qui s'effondrent.
credits: Jeu de l'univers de Loreval, publié sur JdRWiki (jdrw.loreval.com). Son texte ne nomme pas d'auteur.
language: 1
locale: fr
pages: [regles.md, conseils.md, univers.md]
players: 1-9
options:
  durée: {type: Durée, default: voyage, description: Nombre de tours et d'objectifs}
  mode: {type: Mode, default: standard, description: "Le jeu standard, ou une variante"}
  faction: {type: Faction, default: héros, description: "Dans une variante, la faction des joueurs ou du premier camp"}
  camps: {default: 0, min: 0, max: 3, description: "Nombre de camps dans une bataille (0 pour le plus possible)"}
data:
  - {file: box/map.csv, kind: Case, house: "The text does not say which slots are linked."}
  - {file: box/reality_cards.csv, kind: CarteRéalité, house: "The text gives no reality card."}
  - {file: box/characters.csv, kind: Personnage, house: "The text gives nine names with one ability each, and no character card."}
  - {file: box/minor_objectives.csv, kind: ObjectifMineur, house: "The text gives no objective."}
  - {file: box/major_objectives.csv, kind: ObjectifMajeur, house: "The text gives no objective."}
  - {file: box/action_quests.csv, kind: Quête, house: "The text gives no quest."}
  - {file: box/item_quests.csv, kind: Objet, house: "The text names two items, and gives the effect of one."}
display:
  board: {style: graph, places: réalités, links: it.links, mark: aperçu(it)}
  summary: fiches
  standing: '"{it.score} pt · objectifs à remplir : {count(it.objectifs)}"'
  hide: [Case, CarteRéalité, Dieu, Effet, boîte, objectifs_mineurs, objectifs_majeurs, défausse, réalités, links, lieu, effet, force,
    camp, joueur, Réalité.carte]
