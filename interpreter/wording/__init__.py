"""Puts values and messages into the players' words, in their language. The engine's own record never depends on it."""

from .catalogues import engine_locales
from .voice import Voice

__all__ = ["Voice", "engine_locales"]
