"""The server's addresses. docs/browser.md lists them."""

import asyncio
import contextlib
import json
from collections import Counter
from collections.abc import AsyncIterator
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..presentation.pages import pages_of
from ..wording import Voice
from ..wording.catalogues import ENGLISH
from . import limits, open_files
from .limits import Refusal
from .markdown_tree import tree_of
from .open_tables import OpenTables
from .page_words import filled_index, words_of
from .process_link import Inbox, Message

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_SEAT_VERBS = ("answer", "why", "explain", "look")
_REFUSED = 4000
"""Plus an HTTP status, the code with which a page's connection is closed."""
_REASON_BYTES = 123
"""The most that a WebSocket can say as it closes."""


def _grouped(number: int, voice: Voice) -> str:
    return f"{number:,}" if voice.language == ENGLISH else str(number)


async def _body(request: Request, voice: Voice) -> dict[str, Any]:
    # A form on another site cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, voice.say("Send JSON, as application/json."))
    content = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(content := content + chunk) > limits.BODY_BYTES:
                    raise Refusal(
                        413,
                        voice.say(
                            "A request has at most {most} bytes.", most=_grouped(limits.BODY_BYTES, voice)
                        ),
                    )
        body = json.loads(content)
        json.dumps(body, allow_nan=False, ensure_ascii=False).encode()
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, voice.say("The request did not arrive whole.")) from None
    except (ValueError, RecursionError):
        raise Refusal(400, voice.say("The request is not valid JSON.")) from None
    if not isinstance(body, dict) or content.count(b"[") + content.count(b"{") > limits.BODY_BRACKETS:
        raise Refusal(400, voice.say("The request must be a plain JSON object."))
    return body


def _passed_on(reply: Message) -> Response:
    return Response(reply[1], reply[0], media_type="application/json")


async def _relay(page: WebSocket, inbox: Inbox) -> None:
    async def listen() -> None:
        # A page has nothing to say here, so any word from it is the end.
        await page.receive()
        inbox.put_nowait(None)

    listening = asyncio.create_task(listen())
    try:
        while message := await inbox.get():
            if message[0] != 200:
                raise Refusal(message[0], json.loads(message[1])["error"])
            await page.send_text(message[1].decode())
    finally:
        listening.cancel()


def application(tables: OpenTables) -> Starlette:
    page_files = {
        file.name: (file.read_bytes(), _TYPES[ending])
        for file in (files(__package__) / "page").iterdir()
        if (ending := file.name.rpartition(".")[2]) in _TYPES
    }
    voice = tables.voice
    page_files["index.html"] = (
        filled_index(page_files["index.html"][0].decode(), voice).encode(),
        _TYPES["html"],
    )
    page_words = words_of(voice)
    rulebook_pages = {"pages": [{"title": title, "tree": tree_of(text)} for title, text in pages_of(voice)]}
    open_pages: Counter[str] = Counter()

    async def refused(request: Request, error: Exception) -> Response:
        if isinstance(error, Refusal):
            return JSONResponse({"error": str(error)}, error.status)
        words = voice.say("The server cannot do that: {reason}.", reason=getattr(error, "strerror", ""))
        return JSONResponse({"error": words}, 503)

    async def file(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in page_files:
            raise Refusal(404, voice.say("There is no such file."))
        return Response(page_files[name][0], media_type=page_files[name][1])

    async def ping(request: Request) -> Response:
        return Response(status_code=204)

    async def form(request: Request) -> Response:
        return JSONResponse(tables.form)

    async def words(request: Request) -> Response:
        return JSONResponse(page_words)

    async def pages(request: Request) -> Response:
        return JSONResponse(rulebook_pages)

    async def catalogue(request: Request) -> Response:
        return _passed_on(await tables.catalogue.ask("contents"))

    async def roll(request: Request) -> Response:
        return _passed_on(await tables.catalogue.ask("roll", None, await _body(request, voice)))

    async def open_table(request: Request) -> Response:
        return JSONResponse({"host": await tables.open_table(await _body(request, voice))}, 201)

    async def act(request: Request) -> Response:
        body = await _body(request, voice)
        link, verb = tables.link(request.path_params["token"]), request.path_params["verb"]
        if verb == "close":
            await tables.close_table(link)
            return JSONResponse({})
        if verb not in _SEAT_VERBS:
            raise Refusal(404, voice.say("There is no such request."))
        return _passed_on(await link.process.ask(verb, link.role, body))

    async def watch(page: WebSocket) -> None:
        token = page.path_params["token"]
        await page.accept()
        open_pages[token] += 1
        try:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                try:
                    link = tables.link(token)
                    if open_pages.total() > limits.PAGES:
                        raise Refusal(
                            429, voice.say("This server already has {most} pages open.", most=limits.PAGES)
                        )
                    if open_pages[token] > limits.PAGES_PER_LINK:
                        raise Refusal(
                            429,
                            voice.say(
                                "This link is already open in {most} pages.", most=limits.PAGES_PER_LINK
                            ),
                        )
                    open_files.require_room_for_page(voice)
                    wants_log = page.query_params.get("log") != "no"
                    async with link.process.conversation("watch", link.role, wants_log) as inbox:
                        await _relay(page, inbox)
                    await page.close()
                except Refusal as refusal:
                    reason = str(refusal).encode()[:_REASON_BYTES].decode(errors="ignore")
                    await page.close(_REFUSED + refusal.status, reason)
        finally:
            open_pages[token] -= 1
            if not open_pages[token]:
                del open_pages[token]

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        await tables.close()

    routes = [
        Route("/api/ping", ping),
        Route("/api/t/{token}/{verb}", act, methods=["POST"]),
        WebSocketRoute("/api/t/{token}", watch),
        Route("/api/form", form),
        Route("/api/words", words),
        Route("/api/pages", pages),
        Route("/api/tables", open_table, methods=["POST"]),
        Route("/api/catalogue", catalogue),
        Route("/api/roll", roll, methods=["POST"]),
        *[Route(path, file) for path in ("/", "/rules", "/t/{token}", "/page/{name}")],
    ]
    return Starlette(
        routes=routes, exception_handlers={Refusal: refused, OSError: refused}, lifespan=lifespan
    )
