"""Adds kinds, fields, zones, things and events to the compiled rulebook, and reads the types that they are given."""
