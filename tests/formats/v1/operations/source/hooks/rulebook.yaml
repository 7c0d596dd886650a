name: hooks
description: Hooks and lasting effects.
language: 1
players: 2-4
options:
  case: an_effect_keeps_copies_of_locals
