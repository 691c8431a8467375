"""The routes, and who may use them."""

import logging
import mimetypes
import random
import secrets
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import boardrace
from boardrace.languages import find_language, say, translate
from boardrace.table.menu import Loader, menu_of
from boardrace.table.table import Table
from boardrace.table.table_game import Played, Refused
from boardrace.table.view import told
from boardrace.table.words import STATIC, accepted, first_known

Endpoint = Callable[[Request], Awaitable[Response]]

MOST_TABLES = 1000
MOST_BYTES = 100_000  # In a request. The longest that the page sends is a choice from a bank.
ACTIONS: dict[str, Callable[[Table, dict[str, Any]], Played | None]] = {
    "new": lambda table, asked: table.new(asked.get("board"), asked.get("players")),
    "seat": lambda table, asked: table.seat(asked.get("player"), asked.get("who")),
    "name": lambda table, asked: table.name(asked.get("player"), asked.get("name")),
    "undo": lambda table, asked: table.race.undo(),
    "back": lambda table, asked: table.back(),
    "roll": lambda table, asked: table.race.roll(asked.get("answer")),
    "reveal": lambda table, asked: table.race.reveal(),
    "move": lambda table, asked: table.race.move(asked.get("option")),
    "hint": lambda table, asked: table.race.advise(),
}
_PAGE = Path(__file__).with_name("index.html")  # Not in STATIC, which would serve it unguarded.
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_FRESH = {"Cache-Control": "no-store"}


def create_app(
    configs: Iterable[str] = (),
    language: str | None = None,
    make_dice: Callable[[], Any] = random.SystemRandom,
    load: Loader = boardrace.load,
) -> Starlette:
    """Each browser gets a table, which has `configs` in its menu and opens at the first."""
    # A browser refuses a file of the wrong type, and Windows may list these as plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    usual_language = language and find_language(language)
    menu = menu_of(configs, load)
    tables: dict[str, Table] = {}

    def table_for(request: Request) -> tuple[str, Table]:
        if (key := request.cookies.get(_cookie_name(request), "")) not in tables:
            key = secrets.token_urlsafe(24)
        # The one just used goes last, so the longest idle is the one to forget.
        tables[key] = tables.pop(key) if key in tables else Table(menu, make_dice())
        if len(tables) > MOST_TABLES:
            del tables[next(iter(tables))]
        return key, tables[key]

    def reply(
        request: Request,
        key: str,
        table: Table,
        status: int = 200,
        error: str | boardrace.IllegalMove | None = None,
        events: Played | None = None,
    ) -> Response:
        chosen = request.query_params.get("language")
        browsers = accepted(request.headers.get("accept-language", ""))
        language = first_known([chosen, usual_language, table.race.board.language, *browsers])
        view = table.view(language)
        if isinstance(error, boardrace.IllegalMove):
            view["error"] = error.describe(view["names"], language)
        elif error:
            view["error"] = translate(error, language)
        if events is not None:
            view["events"] = told(events, view["names"], language)
        response = JSONResponse(view, status, _FRESH)
        response.set_cookie(_cookie_name(request), key, httponly=True, samesite="strict")
        return response

    async def page(request: Request) -> Response:
        return FileResponse(
            _PAGE, media_type="text/html", headers={"Content-Security-Policy": _POLICY}
        )

    async def look(request: Request) -> Response:
        return reply(request, *table_for(request))

    async def look_at_file(request: Request) -> Response:
        if (entry := menu.get(request.query_params.get("board", ""))) is None:
            return JSONResponse({"error": "There is no such board."}, 404)
        edition = entry.board().edition
        return JSONResponse({"edition": edition, "error": entry.error}, headers=_FRESH)

    async def act(request: Request) -> Response:
        try:
            asked = dict(await request.json())
        except (ValueError, TypeError, RecursionError, ClientDisconnect):
            return JSONResponse({"error": "Expected a JSON object."}, 400)
        # Nothing is awaited from here on, so two requests never interleave.
        key, table = table_for(request)
        if (action := ACTIONS.get(request.path_params["action"])) is None:
            return reply(request, key, table, 404, error="There is no such action.")
        if asked.get("version") != table.version:
            return reply(
                request, key, table, 409, error=say("The race had moved on. This is how it stands.")
            )
        try:
            events = action(table, asked)
        except Refused as error:
            return reply(request, key, table, 400, error=error.args[0])
        except boardrace.IllegalMove as error:
            return reply(request, key, table, 400, error=error)
        except boardrace.BoardraceError as error:
            return reply(request, key, table, 400, error=str(error))
        except Exception as error:  # A plugin's bot or rule may raise anything.
            logging.exception("A request failed.")
            failure = say("The server failed: {error}.", error=repr(error))
            return reply(request, key, table, 500, error=failure)
        return reply(request, key, table, events=events or [])

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/table", _for_our_page(look)),
            Route("/api/file", _for_our_page(look_at_file)),
            Route("/api/{action}", _for_our_page(act), methods=["POST"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
        max_body_size=MOST_BYTES,
    )


def _cookie_name(request: Request) -> str:
    """A browser shares cookies among a host's ports, so each port has a name of its own."""
    return f"table-{request.scope['server'][1]}"


def _for_our_page(endpoint: Endpoint) -> Endpoint:
    """Another site may not even look: that would deal a new cookie, and lose the race."""

    async def guarded(request: Request) -> Response:
        ours = f"http://{request.headers['host']}"
        sender = request.headers.get("sec-fetch-site", "none")
        if request.headers.get("origin", ours) != ours or sender not in ("same-origin", "none"):
            return JSONResponse({"error": "Only the table's own page may ask."}, 403)
        return await endpoint(request)

    return guarded
