"""A compiler and interpreter for tabletop rules."""
