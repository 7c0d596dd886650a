"""Turns what a seat sees into things for people to read. It knows nothing of terminals or of HTML."""
