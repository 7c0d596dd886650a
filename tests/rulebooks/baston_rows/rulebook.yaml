name: baston_rows
description: Resolves one row of La Baston in a rich scene, for test_baston.py.
extends: baston
