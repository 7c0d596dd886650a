# Rows that leave the game as it was, by table. A row is named by its lowest total, or `0-` by 0.

# The text says that nothing happens, or gives no effect.
nothing:
  gain_prescience: [2]
  portail: [5]
  evenement_ville: [11]
  portail_touche: [3]
  recherche: [8]
  pillage_ruches: [11]
  recolte_bois: [1]
  jet_reaction: [8]
  jet_fuite: [3]
  jet_progression: [7]
  quetes: [5]
  accomplissement_quete: [9]
  blood_bowl_dommages: [2]

# The text gives a failure and no more.
only_a_failure:
  prescience: [1]
  gain_prescience: [1]
