"""Checks of a rulebook as a whole, each in its own file, and the choice of what to report."""
