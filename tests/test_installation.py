import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_holds_everything_and_plays_from_any_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("grammar", "interpreter", "rulebooks", "schemas"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    sources = {path.relative_to(source).as_posix() for path in source.glob("*/**/*") if path.is_file()}
    subprocess.run(
        [sys.executable, "-m", "build", "-q", "--wheel", "--no-isolation", "-o", tmp_path, source], check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
        wheel.extractall(site)
    assert packed == {f"arbitre/{name.removeprefix('interpreter/')}" for name in sources}

    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
        return subprocess.check_output(
            [sys.executable, *words], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert str(site) in run("-c", "import arbitre.rulebooks as books; print(books.__file__)")
    run("-m", "arbitre", "compile", "xiii", "-o", "xiii.json")
    run(
        "-m", "arbitre", "play", "xiii.json", "--seats", "random,random", "--seed", "1", "--save", "save.json"
    )
    assert '"over": true' in run("-m", "arbitre", "replay", "save.json", "--format", "json")
