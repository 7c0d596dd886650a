"""Checks and lowers statements, and the hooks, actions and lasting effects that hold them."""
