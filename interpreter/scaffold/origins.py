"""The Git URL and revision from which a rulebook's CI installs arbitre."""

import json
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from ..diagnostics import ArbitreError

_EXAMPLE = "Write it like --source https://example.org/club/arbitre.git@v1, or give a clone's folder."
_SCP_LIKE = re.compile(r"([\w.-]+@[\w.-]+):(?!//)/?(.+)")
# Both parts go into a shell command and into YAML, so neither may hold a sign that means something there.
_URL = re.compile(r"(?:https?|ssh|git|file)://[\w.~:@%+/-]+", re.ASCII)
_REVISION = re.compile(r"\w[\w.+/-]*", re.ASCII)


class Origin(NamedTuple):
    url: str
    revision: str

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:")


def _git(folder: Path, *words: str) -> str:
    """Nothing, if it fails or Git is missing."""
    try:
        done = subprocess.run(["git", "-C", folder, *words], capture_output=True, check=True, timeout=20)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()


def _as_url(text: str) -> str:
    if Path(text).is_absolute():
        return Path(text).as_uri()
    short = _SCP_LIKE.fullmatch(text)
    return f"ssh://{short[1]}/{short[2]}" if short else text


def _without_secrets(url: str) -> str:
    """Over HTTP even a bare user name may be a token."""
    return re.sub(r"^(https?://)[^/]*@", r"\1", re.sub(r"^(\w+://[^/:@]*):[^/]*@", r"\1@", url))


def _checked(url: str, revision: str) -> Origin:
    url = quote(url, safe=":/@%+", errors="replace")
    if not _URL.fullmatch(url):
        raise ArbitreError(f"--source is not a Git URL. {_EXAMPLE}")
    if not _REVISION.fullmatch(revision):
        raise ArbitreError(f"--source must end in @ and a tag or a commit. {_EXAMPLE}")
    return Origin(url, revision)


def _head(folder: Path) -> str:
    return _git(folder, "rev-parse", "--verify", "HEAD") if (folder / ".git").exists() else ""


def read_origin(text: str) -> Origin:
    """`URL@REVISION`, with or without pip's `git+`, or a clone's folder."""
    text = text.strip().removeprefix("git+")
    if text and "://" not in text and (head := _head(Path(text))):
        return _checked(Path(text).resolve().as_uri(), head)
    parts = re.fullmatch(r"(\w+://[^/]*/[^@]*)(?:@(.*))?", text if "://" in text else _as_url_at(text))
    if not parts:
        raise ArbitreError(f"--source is neither a Git URL nor a clone with a commit. {_EXAMPLE}")
    if _without_secrets(parts[1]) != parts[1]:
        raise ArbitreError(
            "--source holds a login, which would be committed with the workflow. Leave it out."
        )
    return _checked(parts[1], parts[2] or "")


def _as_url_at(text: str) -> str:
    folder, _, revision = text.rpartition("@")
    if folder and _head(Path(folder)):
        return f"{Path(folder).resolve().as_uri()}@{revision}"
    return _as_url(text) if _SCP_LIKE.fullmatch(text) else text


def of_clone(folder: Path) -> Origin | None:
    """Its `origin` if that is known to hold the commit, and else the clone itself."""
    if not (head := _head(folder)):
        return None
    remote = _without_secrets(_as_url(_git(folder, "config", "--get", "remote.origin.url")))
    pushed = _git(folder, "for-each-ref", "--contains", head, "refs/remotes/origin")
    return _checked(remote if pushed and _URL.fullmatch(remote) else folder.resolve().as_uri(), head)


def installed_from() -> Origin:
    recorded = json.loads(distribution("arbitre").read_text("direct_url.json") or "{}")
    if recorded.get("vcs_info", {}).get("vcs") == "git":
        return _checked(_without_secrets(recorded["url"]), recorded["vcs_info"]["commit_id"])
    package = Path(__file__).resolve().parent.parent
    folders = [package.parent] if package.name == "interpreter" else []
    if "dir_info" in recorded:
        folders.append(Path(url2pathname(urlsplit(recorded["url"]).path)))
    for folder in folders:
        if origin := of_clone(folder):
            return origin
    raise ArbitreError(
        f"The workflow installs arbitre from Git, and this copy does not say where it came from. {_EXAMPLE}"
    )
