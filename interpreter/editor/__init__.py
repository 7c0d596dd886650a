"""The language server. It needs the extra `editor`, so nothing else imports it until `arbitre lsp` runs.

`server` speaks the protocol, and `checking` keeps each open rulebook's analysis up to date. `index` finds what
names stand for; `hover`, `completion` and `outline` answer from it. `positions` translates columns.
"""
