"""What specialised rules call: things, hooks, questions, chance and secrets, over a plain `State`.

Throughout, `game` is the state and `depth` is the number of calls in progress.
"""
