name: windows
description: Menus that are open at any time.
language: 1
players: 2-4
options:
  case: a_window_goes_round_from_active
