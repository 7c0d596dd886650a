"""How much sooner a one-line edit is checked than a whole rulebook. See docs/speed.md.

python tests/benchmarks/checking.py [BOOK]
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arbitre.sources import find
from lsprotocol import types
from pygls.lsp.client import LanguageClient

ROUNDS = 2
ARBITRE = [sys.executable, "-m", "arbitre"]


def edited(text, number):
    """A new value that nothing uses: the whole rulebook is still checked, and has one more warning."""
    return f"{text}\nvalue benchmark_{number} = {number}\n"


def with_cache(folder):
    kept = {key: value for key, value in os.environ.items() if key != "ARBITRE_NO_CACHE"}
    return kept | {"XDG_CACHE_HOME": str(folder)}


def children_seconds():
    return os.times().children_user + os.times().children_system


def server_seconds(client):
    fields = Path(f"/proc/{client._server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def check(book, cache):
    start = children_seconds()
    output = subprocess.run([*ARBITRE, "check", book], env=with_cache(cache), capture_output=True, text=True)
    assert output.returncode == 0, output.stdout + output.stderr
    return children_seconds() - start, output.stdout


async def measure(book, scratch):
    file = max(book.rglob("*.rules"), key=lambda path: path.stat().st_size)
    original, uri = file.read_text("utf-8"), file.as_uri()
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def receive(params):
        if params.uri == uri:
            published.put_nowait(" ".join(diagnostic.message for diagnostic in params.diagnostics))

    check(book, scratch / "warm")
    await client.start_io(*ARBITRE, "lsp", env=with_cache(scratch / "warm"))
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    item = types.TextDocumentItem(uri, "arbitre", 0, original)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await published.get()
    rounds = []
    for number in range(1, ROUNDS + 1):
        file.write_text(edited(original, number), "utf-8")
        first, expected = check(book, scratch / f"empty-{number}")
        again, output = check(book, scratch / "warm")
        assert output == expected and f"benchmark_{number}" in output

        change = types.TextDocumentContentChangeWholeDocument(edited(original, ROUNDS + number))
        named = types.VersionedTextDocumentIdentifier(version=number, uri=uri)
        start = server_seconds(client)
        client.text_document_did_change(types.DidChangeTextDocumentParams(named, [change]))
        assert f"benchmark_{ROUNDS + number}" in await published.get()
        rounds.append((first, again, server_seconds(client) - start))
        print("round {}: {:.2f} s, {:.2f} s, {:.2f} s".format(number, *rounds[-1]))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return [min(times) for times in zip(*rounds, strict=True)]


def main(name="baston"):
    if sys.platform != "linux":
        sys.exit("This benchmark needs Linux, to move the cache and to read the server's processor time.")
    with tempfile.TemporaryDirectory() as folder:
        book = shutil.copytree(find(name), Path(folder).resolve() / "book")
        texts = [path.read_text("utf-8") for path in book.rglob("*.rules")]
        print(f"{name}: {len(texts)} files, {sum(len(text.splitlines()) for text in texts):,} lines")
        first, again, served = asyncio.run(measure(book, Path(folder)))
    print(f"first check          {first:5.2f} s")
    print(f"check after an edit  {again:5.2f} s  {again / first:.2f}  (target 0.50)")
    print(f"edit to diagnostics  {served:5.2f} s  {served / first:.2f}  (target 0.25)")


if __name__ == "__main__":
    main(*sys.argv[1:])
