import os
import subprocess
import sys

RULES = "".join(f"value v{n} -> int = {n}\n" for n in range(100)) + "value w -> int = v9x\n"


def test_check_says_the_same_whatever_the_cache_holds(write_book, tmp_path):
    folder, cache = write_book(RULES), tmp_path / "cache"

    def check(**settings):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache), "HOME": str(cache), **settings}
        run = subprocess.run(
            [sys.executable, "-m", "arbitre", "check", folder], env=environment, capture_output=True
        )
        return run.returncode, run.stdout, run.stderr

    first = check()
    assert first[0] == 1 and b"game.rules:101:18" in first[1]
    assert check() == first
    entries = [path for path in cache.rglob("*") if path.is_file()]
    for path in entries:
        path.write_bytes(path.read_bytes()[:200])
    assert len(entries) == 2 and check() == first
