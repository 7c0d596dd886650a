"""Checks expressions, and lowers them to typed code with no sugar left."""
