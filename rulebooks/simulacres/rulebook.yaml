name: simulacres
title: SimulacresAventure
description: Des aventuriers annoncent leurs actions en secret, et la marge de leurs tests décide qui agit le premier.
credits: Jeu de plateau des contributeurs du wiki SimulacreS (CC BY-NC-SA), d'après le jeu de rôle de Pierre Rosenthal.
language: 1
locale: fr
pages: [regles.md, conseils.md]
players: 1-4
options:
  tours: {default: 30, min: 1, max: 200, description: Nombre de tours d'une partie}
  parties: {default: 2, min: 1, max: 5, description: Parties accordées pour atteindre le but}
  solidaire: {default: false, description: "Tous les survivants gagnent, quelle que soit leur gloire"}
  concertation: {default: false, description: "Avant d'annoncer, chacun peut nommer une carte à voix haute"}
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
