name: questions
description: Questions in all their forms.
language: 1
players: 2-4
options:
  case: one_answer_is_picked
