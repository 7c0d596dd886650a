"""What makes a rulebook's folder a repository: CI, a commit hook, and editor settings."""

from importlib.resources import files

from ..sources.finding import MANIFEST
from .origins import Origin
from .template_files import Files, filled

_SCHEMA = ".vscode/rulebook.schema.json"
_MODELINE = f"# yaml-language-server: $schema={_SCHEMA}\n".encode()


def with_repository_files(book: Files, origin: Origin) -> Files:
    manifest = book[MANIFEST]
    return book | {
        MANIFEST: manifest if b"yaml-language-server:" in manifest else _MODELINE + manifest,
        ".github/workflows/rules.yml": filled("workflow.yml", **origin._asdict()),
        ".pre-commit-config.yaml": filled("pre-commit-config.yaml", **origin._asdict()),
        ".vscode/settings.json": filled("settings.json", schema=_SCHEMA),
        ".vscode/extensions.json": filled("extensions.json"),
        _SCHEMA: files("arbitre.schemas").joinpath("manifest.schema.json").read_bytes(),
    }
