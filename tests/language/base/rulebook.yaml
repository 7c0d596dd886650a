name: base
options:
  rounds: {default: 3, min: 1}
  mood: {type: Mood, default: calm}
data:
  - {file: coins.csv, kind: Card}
  - {file: gems.csv, kind: Card}
