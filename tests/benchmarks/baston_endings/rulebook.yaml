name: baston_endings
description: Tells soak.py which parts of La Baston a game played to their end.
extends: baston
