"""The bundled rulebooks, and the library of the language."""
