import asyncio
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient


class Editor:
    """pygls's own client, talking to `arbitre lsp` in another process."""

    def __init__(self, encoding):
        self.runner, self.client = asyncio.Runner(), LanguageClient("tests", "1")
        self.encoding, self.texts, self.diagnostics, self.registered = encoding, {}, {}, []
        self.publications = []

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.diagnostics[params.uri] = list(params.diagnostics)
            self.publications.append((params.uri, [it.code for it in params.diagnostics]))

        @self.client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def registered(params):
            self.registered += [it.method for it in params.registrations]

        self.runner.run(self.client.start_io(sys.executable, "-m", "arbitre", "lsp"))
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=types.WorkspaceClientCapabilities(
                did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(True)
            ),
        )
        self.ask("initialize", types.InitializeParams(capabilities))
        self.client.initialized(types.InitializedParams())

    def ask(self, method, params):
        async def request():
            return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), 120)

        return self.runner.run(request())

    def quit(self):
        self.ask("shutdown", None)
        self.client.exit(None)
        self.runner.run(asyncio.wait_for(self.client.stop(), 30))
        self.runner.close()

    def type(self, path, text=None):
        """Opens a file, or replaces its text, and saves nothing."""
        text, uri = path.read_text("utf-8") if text is None else text, path.as_uri()
        if path in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            named = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(named, [change]))
        else:
            item = types.TextDocumentItem(uri, "arbitre", 1, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text
        return path

    def close(self, path):
        del self.texts[path]
        named = types.TextDocumentIdentifier(path.as_uri())
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(named))

    def notice(self, path):
        event = types.FileEvent(path.as_uri(), types.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    def faults(self, path):
        """The server answers for a definition only once it has caught up."""
        named = types.TextDocumentIdentifier(path.as_uri())
        self.ask("textDocument/definition", types.DefinitionParams(named, types.Position(0, 0)))
        return self.diagnostics.get(path.as_uri(), [])

    def at(self, request, path, marked, **more):
        """`marked` is a piece of the text, with `|` at the cursor."""
        text = self.texts[path]
        lines = text[: text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
        position = types.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._unit)
        method = f"textDocument/{request}"
        params = types.METHOD_TO_TYPES[method][2]
        return self.ask(
            method,
            params(text_document=types.TextDocumentIdentifier(path.as_uri()), position=position, **more),
        )

    def covered(self, path, span):
        line = (self.texts.get(path) or Path(path).read_text("utf-8")).split("\n")[span.start.line]
        start, end = span.start.character * self._unit, span.end.character * self._unit
        return line.encode(self._codec)[start:end].decode(self._codec)

    @property
    def _unit(self):
        return 2 if self.encoding == "utf-16" else 1

    @property
    def _codec(self):
        return "utf-16-le" if self.encoding == "utf-16" else "utf-8"


@pytest.fixture(scope="session")
def editors():
    started = {}
    yield lambda encoding: started.get(encoding) or started.setdefault(encoding, Editor(encoding))
    for editor in started.values():
        editor.quit()


@pytest.fixture
def editor(editors, request):
    editor = editors(getattr(request, "param", "utf-16"))
    yield editor
    for path in list(editor.texts):
        editor.close(path)
