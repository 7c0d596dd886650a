name: baston_club
title: "La Baston : les règles du club"
description: La Baston with house rules for the sneak attack, the magic staff and the Wakfu.
credits: >-
  Invented house rules for La Baston, a game adapted in 1994 by Christophe Ritzenthaler and Jean Umber from
  Citadel Combat Cards (1992), and extended since by its players at the ENS de Lyon.
language: 1
extends: baston
data:
  - {file: cartes_du_club.csv, kind: Carte, house: "Invented, to put the club's symbols in play."}
