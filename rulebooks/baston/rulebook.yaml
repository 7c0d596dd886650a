name: baston
title: La Baston
description: Des armées venues de toutes les fictions s'affrontent carte contre carte, à coups de symboles, de magie et de Force.
credits: >-
  Jeu adapté des Citadel Combat Cards (1992) par Christophe Ritzenthaler et Jean Umber en 1994, et
  enrichi depuis par ses joueurs à l'ENS de Lyon. Règles telles que rassemblées en 2023.
language: 1
locale: fr
pages: [règles.md, niveaux.md, conseils.md]
sections: sections.txt
players: 2-10
hook_order: owner
options:
  niveau:
    default: 11
    min: 1
    max: 11
    description: "Niveau de règles : 1 duel nu, 2 symboles, 3 petits numéros, 4 magie, 5 Force, 6 prescience et officiers, 7 embuscades et quêtes, 8 achats et jeux, 9 villes et machines, 10 campagnes, 11 desseins et guerriers éternels"
  tours_max:
    default: 500
    min: 0
    description: Nombre de tours après lequel la plus grande armée gagne (0 pour jouer sans limite)
  cartes_par_joueur:
    default: 80
    min: 0
    description: Cartes tirées de la collection pour chaque joueur (0 pour la prendre en entier)
  tout_demander:
    default: false
    description: Poser aussi les questions que le jeu tranche d'office pour aller plus vite, comme l'ordre des touches
data:
  - {file: base/races.csv, kind: Race, written: graphies}
  - file: univers/armées.csv
    kind: Armée
    written: graphies
    house: "Le tableau des armées manque : leurs alignements, leurs univers et leurs alliées sont inventés."
  - {file: cartes/cartes.csv, kind: Carte, house: "Les règles ne donnent aucune carte : celles-ci sont toutes inventées."}
referee: arbitrage
bots: {rating: chances_de_gagner}
display:
  seats: [Azur, Gueules, Sinople, Or, Pourpre, Sable, Argent, Orangé, Tanné, Sanguine]
  standing: '"{taille(it)} cartes" if taille(it) > 1 else "{taille(it)} carte"'
  tip: >-
    Première partie ? Commencez par le niveau 1, le duel sans symboles : ajoutez --option niveau=1 à la commande.
    Sans cette option, les onze niveaux de règles sont en jeu.
  hide: [
    Race, Partie, Capacité, Annonce, Armée, Construction, Gisement, Amélioration, Palier, Spécialité, CoupÉternel,
    ArtMartial, RangAstral, boîte, annonce, actions_externes, échec, tour_fini, tour_rejoué, effectif, bénéficiaire,
    tours_du_moyen_tour, solde_d_attaques, sigles, partie, consomme, Player.épave_commandée, mercenaire_loué,
    Attirail, Position.cible_du_tour,
    Position.ordre_durable, Position.front, Position.cible_imposée, Position.front_à_rejoindre, Position.a_cherché,
    Position.exploitante, CoupEnSuspens, machines_à_volonté, descentes, trêve_des_éternels, finale_déclarée,
    Éternel.attaqué, Éternel.entré_au_tour, Éternel.prise_au_tour, Éternel.ralenti_jusqu_à, Éternel.carte,
    fiches_rangées, Éternel.regagné, Éternel.leçons, Éternel.arts_vus, Carte.fiche, Machine.délai_initial, Machine.gabarit,
    Machine.plan, Veillée.durée, Embuscade.embusquées, Ville.relance, Décompte, Faveur, Dessein, ModeDAttaque,
    ModeDeDéfense, Univers.relié_au_warp, transferts_par_tour, Carte.réserve_de_force, Carte.force_dépensée,
    Carte.boucliers_détruits, Machine.boucliers_perdus, Ville.niveaux, Ville.écarts,
  ]
  open: [main_active, aire_de_combat, villes, machines]
  pictures: images
  colours: {Alignement.loi: "#2a4f8f", Alignement.balance: "#2f6b4f", Alignement.chaos: "#8f2430"}
  faces:
    # What the level of rules leaves without effect is not shown.
    Carte:
      corners:
        - >-
          {force: force_disponible(it), boule_de_cristal: it.points_de_prescience, wakfu: it.points_de_wakfu,
          sorcellerie: it.points_de_sorcellerie, poison: it.virulence, crédits: it.valeur_en_crédits,
          boucliers: max(0, it.nombre_de_boucliers - it.boucliers_détruits), boule_dragon: rang_éternel(it)}
          - [s for s in every(Symbole) if s not in it.symboles or not jouable(s.partie)]
        - sauvegarde: '"{seuil_de_sauvegarde(it)}+" if seuil_de_sauvegarde(it) > 0 else none'
        - régénération: '"{seuil_de_régénération(it)}+" if seuil_de_régénération(it) > 0 else none'
        - soins: it.soins if it.soins > 0 and jouable(les_petits_numéros) else none
      type:
        - it.race
        - it.locomotion if it.locomotion != engin_terrestre else none
        - it.alignement
        - it.époque
      figures: '{k: it.base[k] if it.owner == none else carac(it, k) for k in every(Carac)}'
      icons:
        - '[s for s in it.symboles if jouable(s.partie)]'
        - it.pouvoirs if jouable(les_petits_numéros) else []
        - it.attributs if jouable(les_petits_numéros) else []
        - it.titre
        - it.corps
        - it.rang_propre if jouable(la_magie) else none
        - >-
          [] if it.fiche == none or it.fiche not in éternels
          else ["Énergie {it.fiche.énergie}", "Magie {it.fiche.magie}"]
      text: it.description if jouable(les_petits_numéros) else none
      explains:
        - '[s for s in it.symboles if jouable(s.partie)]'
        - it.pouvoirs if jouable(les_petits_numéros) else []
      # The first of these that has a picture.
      picture:
        - it
        - it.locomotion
        - '"astronaute.svg" if est(it, humain) and it.époque == futur else none'
        - '"orque.svg" if it.race in [orque_noir, orque_sauvage, ork, uruk_hai] else none'
        - it.race
        - '[] if it.race == none else it.race.familles'
        - baston.svg
      colour: it.alignement
      layout: figures
      back: {title: La Baston, colour: "#2b2233", picture: baston.svg}
    # These are made during play, and stand for cards that are printed already.
    Éternel:
      corners: [it.énergie, it.magie]
      figures: it.traits
      icons: it.savoir
      picture: boule_dragon
      colour: it.carte.alignement
      printed: false
    Machine:
      corners:
        - sauvegarde: '"{sauvegarde_de_machine(it)}+"'
        - boucliers: boucliers_restants(it) if boucliers_restants(it) > 0 else none
        - it.avaries
        - it.délai
      type: [it.plan.race, it.plan.locomotion, it.univers]
      figures: '{k: carac(it.plan, k) for k in every(Carac)}'
      icons: [it.plan.symboles, it.améliorations]
      text: '"Équipage requis : {équipage_requis(it)}. Places à bord : {places_à_bord(it)}."'
      explains: it.améliorations
      picture: [it.plan.locomotion, it.plan.race, machine]
      colour: it.plan.alignement
      printed: false
    Ville:
      corners: it.éloignement
      type: [it.univers, it.peuple, it.situation, it.alignement]
      figures: '{k: sous_le_siège(it, k) for k in every(Carac)}'
      icons: [it.constructions, it.gisements]
      explains: it.constructions
      colour: it.alignement
      printed: false
    Position:
      type: [it.univers, it.milieu, it.bannière]
      figures: it.butin
      picture: position.svg
      colour: "#6b5b1e"
      printed: false
    Embuscade: {picture: embuscade.svg, colour: "#4a5260", printed: false}
    Veillée: {picture: veillee.svg}
    Quête: {picture: quete.svg}
    Traque: {picture: prime.svg}
    Prime: {picture: prime.svg, colour: "#7a4419", printed: false}
    # What a look-up shows of symbols, spells and the rows of tables: only the figures that apply.
    Capacité:
      figures:
        - Attaques consommées: it.coût if it.coût > 0 else none
        - Armée minimum: it.armée_requise if max(it.armée_requise, it.armée_minimum) > 0 else none
        - Dès le niveau: it.partie.niveau
      icons: it.sigles
      layout: text
      printed: false
    Symbole:
      figures:
        - Attaques consommées: it.coût if it.coût > 0 else none
        - Attaques en plus: it.attaques_en_plus
        - Armée minimum: it.armée_minimum
        - Dès le niveau: it.partie.niveau
      text: [it.description, '"À trois : {it.triple}." if it.triple != none else none']
    Don:
      text: [it.description, "Le premier don du tour coûte une attaque, et les suivants aucune."]
      icons: [it.sigles, it.épicé, it.époque]
    SortJedi:
      figures:
        - Points de Force: 'it.barème if it.barème != "" else "{it.prix}"'
        - Fois par tour: it.limite
        - Attaques consommées: it.coût if it.coût > 0 else none
        - Armée minimum: max(it.armée_minimum, force.armée_minimum)
        - Dès le niveau: it.partie.niveau
      icons: [it.sigles, 'it.alignements if count(it.alignements) < 3 else []']
    Triple: {icons: [it.sigles - I + I], layout: text, printed: false}
    Effet: {icons: it.sigles, layout: text, printed: false}
    Aventure:
      figures: {Jeton à dépenser: it.offrande}
      text: [it.description, '"Réservée à : {it.réservée_à}." if count(it.réservée_à) > 0 else none']
    Achat: {figures: {Prix en crédits: it.prix}, layout: text, printed: false}
    Bienfait: {icons: {Pour toute la partie: it.durable}, layout: text, printed: false}
    AchatJedi: {figures: {Prix en points d'achat: it.prix}}
    Faveur: {icons: it.sigles, layout: text, printed: false}
    Équipement:
      figures: {Intelligence minimum: it.intelligence_requise}
      icons: [it.sigles, {Pour un humanoïde: it.pour_humanoïde}]
    Amélioration: {icons: [it.sigles, it.époques]}
    ArtMartial:
      figures: {Prix en énergie: it.prix if it.prix > 0 else none}
      icons: [it.à_distance, it.d_énergie, it.mortel, it.imparable]
      layout: text
      printed: false
    IncantationÉternelle: {figures: {Prix en magie: it.prix}, icons: [it.à_distance, it.de_feu]}
    Armée:
      type: [it.alignement, it.univers]
      text:
        - "Races : {it.races}."
        - '"Sauf : {it.sauf}." if count(it.sauf) > 0 else none'
        - '"Hiérarchie, du haut en bas : {it.hiérarchie}." if count(it.hiérarchie) > 0 else none'
        - '"Alliée à : {it.alliées}." if count(it.alliées) > 0 else none'
        - '"Ses positions ne se combattent jamais." if it.fraternelle else none'
        - "Monnaie : {it.monnaie}."
      layout: text
      printed: false
playtest:
  turn: tour
  measures:
    Cartes: taille(it)
    Crédits: fortune(it)
    Villes: count(it.villes)
