name: simulacres
title: SimulacresAventure
description: Adventurers announce their actions in secret, and the margins of their tests say who acts first. In French.
credits: Board game by the contributors of the SimulacreS wiki (CC BY-NC-SA), after Pierre Rosenthal's role-playing game.
language: 1
locale: fr
pages: [regles.md, conseils.md]
players: 1-4
options:
  tours: {default: 30, min: 1, max: 200, description: Turns in a game}
  parties: {default: 2, min: 1, max: 5, description: Games allowed to meet the goal}
  solidaire: {default: false, description: "All survivors win, whatever their glory"}
  concertation: {default: false, description: "Before announcing, each may name a card aloud"}
data:
  - {file: materiel/personnages.csv, kind: Personnage, house: The text gives no characters.}
  - {file: materiel/creatures.csv, kind: Créature, house: The text gives no creatures.}
  - {file: materiel/trajets.csv, kind: Trajet, house: The text gives no movement or flight cards.}
  - {file: materiel/attaques.csv, kind: Attaque, house: The text gives no attack cards.}
  - {file: materiel/soins.csv, kind: Soin, house: The text gives no healing cards.}
  - {file: materiel/objets_passifs.csv, kind: Passive, house: The text gives no passive items.}
display:
  summary: fiches
  standing: '"{it.score} de gloire"'
  board: {style: grid, places: every(Case), mark: marque(it)}
  hide: [Case, symbole, commune, maximum, points, numéro_du_tour,
    pioche, ordre, présages_lus, départ, assortiment, entrées, tests_suivants, rang, malus, issue,
    marge, révélés, entre_deux_parties]
