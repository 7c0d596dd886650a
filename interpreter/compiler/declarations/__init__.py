"""Goes through a merged rulebook's declarations twice: first for their names, then for their bodies."""
