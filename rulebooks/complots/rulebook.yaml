name: complots
title: Complots Cosmiques
description: Heroes, Avatars and Monsters pursue secret goals across worlds that crumble. In French.
credits: Game from the world of Loreval, published on JdRWiki (jdrw.loreval.com). Its text names no author.
language: 1
locale: fr
pages: [regles.md, conseils.md, univers.md]
players: 1-9
options:
  durée: {type: Durée, default: voyage, description: Number of rounds and of objectives}
  mode: {type: Mode, default: standard, description: "The standard game, or a variant"}
  faction: {type: Faction, default: héros, description: "In a variant, the faction of the players or of the first camp"}
  camps: {default: 0, min: 0, max: 3, description: "Number of camps in a battle; 0 for as many as possible"}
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
