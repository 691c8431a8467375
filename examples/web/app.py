"""A table to play at in a browser. Run it with: python examples/web/app.py [BOARD_FILE ...]"""

import argparse
import logging
import os
import random
import re
import secrets
import socket
from contextlib import suppress

import uvicorn
from board import Board
from race import Refused
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import FileResponse, JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from table import Table
from view import told
from words import STATIC, language_of

import boardrace
from boardrace.languages import say, translate

MOST_TABLES = 1000
ACTIONS = {
    "new": lambda table, asked: table.new(asked.get("board"), asked.get("players")),
    "seat": lambda table, asked: table.seat(asked.get("player"), asked.get("who")),
    "back": lambda table, asked: table.back(),
    "roll": lambda table, asked: table.race.roll(asked.get("answer")),
    "move": lambda table, asked: table.race.move(*map(asked.get, ("piece", "count", "option"))),
    "hint": lambda table, asked: table.race.advise(),
}


def load_boards(files):
    """The files first, then every preset, those of installed plugins among them."""
    boards = {str(file): Board(str(file), boardrace.load(file)) for file in files}
    for name in sorted(boardrace.presets(), key=lambda name: (name != "snakes-and-ladders", name)):
        try:
            boards[name] = Board(name, boardrace.load(name))
        except boardrace.BoardraceError as error:
            logging.warning("%s is left off the menu: %s", name, error)
    return boards


def cookie_names(request):
    """A browser shares cookies among a host's ports, so each port has a name of its own.

    The plain name serves programs that know only that one.
    """
    port = re.search(r":([0-9]+)$", request.headers["host"])
    return f"table-{port[1] if port else 80}", "table"


def create_app(files=(), make_dice=random.SystemRandom):
    boards, tables = load_boards(files), {}

    def table_for(request):
        sent = map(request.cookies.get, cookie_names(request))
        key = next((key for key in sent if key in tables), None) or secrets.token_urlsafe(24)
        # The one just used goes last, so the longest idle is the one to forget.
        tables[key] = tables.pop(key, None) or Table(boards, make_dice())
        if len(tables) > MOST_TABLES:
            del tables[next(iter(tables))]
        return key, tables[key]

    def reply(request, key, table, status=200, error=None, events=None):
        language = language_of(request)
        view = table.view(language)
        if isinstance(error, boardrace.IllegalMove):
            view["error"] = error.describe(language=language)
        elif error:
            view["error"] = translate(error, language)
        if events is not None:
            view["events"] = told(events, language)
        response = JSONResponse(view, status, {"Cache-Control": "no-store"})
        for name in cookie_names(request):
            response.set_cookie(name, key, httponly=True, samesite="strict")
        return response

    async def page(request):
        policy = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}
        return FileResponse(STATIC / "index.html", headers=policy)

    async def look(request):
        return reply(request, *table_for(request))

    async def act(request):
        try:
            asked = dict(await request.json())
        except (ValueError, TypeError, RecursionError):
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
            return reply(
                request,
                key,
                table,
                500,
                error=say("The server failed: {error}.", error=repr(error)),
            )
        return reply(request, key, table, events=events or [])

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/table", look),
            Route("/api/{action}", act, methods=["POST"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    )


def main():
    parser = argparse.ArgumentParser(description="Play in a browser.")
    parser.add_argument("boards", nargs="*", metavar="BOARD_FILE")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        app = create_app(arguments.boards)
    except boardrace.BoardraceError as error:
        parser.exit(2, f"{error}\n")
    if not 0 <= arguments.port <= 65535:
        parser.exit(2, f"There is no port {arguments.port}: ports go from 0 to 65535.\n")
    try:
        listener = socket.create_server(("127.0.0.1", arguments.port))
    except OSError as error:
        reason = os.strerror(error.errno)
        parser.exit(1, f"Port {arguments.port} cannot be used: {reason}. Choose another port.\n")
    # asyncio sets this only on sockets of its own making. Without it, replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    with listener, suppress(KeyboardInterrupt):
        print(f"The table is at http://127.0.0.1:{port}/ (Ctrl-C stops it)", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
