"""JSON Schemas for the manifest, data files, compiled rulebooks and saved games."""
