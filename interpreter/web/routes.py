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

from . import limits, open_files
from .limits import Refusal
from .open_tables import OpenTables
from .process_link import Inbox, Message

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_SEAT_VERBS = ("answer", "why", "look")
_REFUSED = 4000
"""Plus an HTTP status, the code with which a page's connection is closed."""


async def _body(request: Request) -> dict[str, Any]:
    # A form on another site cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refusal(415, "Send JSON, as application/json.")
    content = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(content := content + chunk) > limits.BODY_BYTES:
                    raise Refusal(413, f"A request has at most {limits.BODY_BYTES:,} bytes.")
        body = json.loads(content)
        json.dumps(body, allow_nan=False, ensure_ascii=False).encode()
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "The request did not arrive whole.") from None
    except (ValueError, RecursionError):
        raise Refusal(400, "The request is not valid JSON.") from None
    if not isinstance(body, dict) or content.count(b"[") + content.count(b"{") > limits.BODY_BRACKETS:
        raise Refusal(400, "The request must be a plain JSON object.")
    return body


def _passed_on(reply: Message) -> Response:
    return Response(reply[1], reply[0], media_type="application/json")


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return JSONResponse({"error": str(error)}, error.status)
    return JSONResponse({"error": f"The server cannot do that: {getattr(error, 'strerror', '')}."}, 503)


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
    open_pages: Counter[str] = Counter()

    async def file(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in page_files:
            raise Refusal(404, "There is no such file.")
        return Response(page_files[name][0], media_type=page_files[name][1])

    async def ping(request: Request) -> Response:
        return Response(status_code=204)

    async def form(request: Request) -> Response:
        return JSONResponse(tables.form)

    async def catalogue(request: Request) -> Response:
        return _passed_on(await tables.catalogue.ask("contents"))

    async def roll(request: Request) -> Response:
        return _passed_on(await tables.catalogue.ask("roll", None, await _body(request)))

    async def open_table(request: Request) -> Response:
        return JSONResponse({"host": await tables.open_table(await _body(request))}, 201)

    async def act(request: Request) -> Response:
        body = await _body(request)
        link, verb = tables.link(request.path_params["token"]), request.path_params["verb"]
        if verb == "close":
            await tables.close_table(link)
            return JSONResponse({})
        if verb not in _SEAT_VERBS:
            raise Refusal(404, "There is no such request.")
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
                        raise Refusal(429, f"This server already has {limits.PAGES} pages open.")
                    if open_pages[token] > limits.PAGES_PER_LINK:
                        raise Refusal(429, f"This link is already open in {limits.PAGES_PER_LINK} pages.")
                    open_files.require_room_for_page()
                    async with link.process.conversation("watch", link.role) as inbox:
                        await _relay(page, inbox)
                    await page.close()
                except Refusal as refusal:
                    await page.close(_REFUSED + refusal.status, str(refusal))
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
        Route("/api/tables", open_table, methods=["POST"]),
        Route("/api/catalogue", catalogue),
        Route("/api/roll", roll, methods=["POST"]),
        *[Route(path, file) for path in ("/", "/rules", "/t/{token}", "/page/{name}")],
    ]
    return Starlette(
        routes=routes, exception_handlers={Refusal: _refused, OSError: _refused}, lifespan=lifespan
    )
