name: overlay
extends: ../base
options:
  rounds: 4
data:
  - {file: pounds.csv, kind: Card, replaces: coins.csv}
