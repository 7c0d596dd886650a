name: menus
description: Menus and their actions.
language: 1
players: 2-4
options:
  case: an_offer_leads_only_to_legal_actions
