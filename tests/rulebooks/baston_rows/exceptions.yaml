# Rows that leave the game as it was, by table. A row is named by its lowest total, or `0-` by 0.

# The text says that nothing happens, or gives no effect.
nothing:
  gain_prescience: [2]
  portail: [5]
  evenement_ville: [11]
  portail_touche: [3]
  quetes: [5]
  accomplissement_quete: [9]
  blood_bowl_dommages: [2]

# The text gives a failure and no more.
only_a_failure:
  prescience: [1]
  gain_prescience: [1]

# They need a part of the game that no level has yet.
later:
  portail: [3, 6]
  magie_bataille_defense: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
  magie_bataille_attaque: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
  magie_bataille_habituelle: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
  prescience: [5, 6, 11]
  stratege_grande_manoeuvre: [3]
  tacticien: [4, 10]
  tacticien_grande_manoeuvre: [1, 5]
