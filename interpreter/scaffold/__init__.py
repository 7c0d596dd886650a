"""`arbitre new`: a folder that checks, tests and plays from its first minute."""

from .books import copy_of, overlay_of, small_game
from .folders import write_folder
from .origins import Origin, installed_from, read_origin
from .repository import with_repository_files

__all__ = [
    "Origin",
    "copy_of",
    "installed_from",
    "overlay_of",
    "read_origin",
    "small_game",
    "with_repository_files",
    "write_folder",
]
