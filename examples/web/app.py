"""A table to play at in a browser. Run it with: python examples/web/app.py [BOARD_FILE ...]"""

import argparse
import random
import secrets
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import FileResponse, JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from table import Refused, Table

import boardrace

STATIC = Path(__file__).with_name("static")
MOST_TABLES = 1000
ACTIONS = {
    "new": lambda table, asked: table.new(asked.get("board"), asked.get("players")),
    "seat": lambda table, asked: table.seat(asked.get("player"), asked.get("who")),
    "roll": lambda table, asked: table.roll(),
    "move": lambda table, asked: table.move(asked.get("piece")),
}


def load_boards(files):
    """The files first, then every preset that can be drawn."""
    presets = sorted(boardrace.presets(), key=lambda name: (name != "snakes-and-ladders", name))
    boards = {}
    for source in [*files, *presets]:
        rules = boardrace.load(source)
        if all(hasattr(rules, ability) for ability in ("geometry", "to_svg", "why_not")):
            boards[str(source)] = rules
        elif source in files:
            raise boardrace.SetupError(f"{source}: this game has no board to draw.")
    return boards


def create_app(files=(), make_dice=random.SystemRandom):
    boards, tables = load_boards(files), {}

    def table_for(request):
        key = request.cookies.get("table")
        if key not in tables:
            key = secrets.token_urlsafe(24)
        # The one just used goes last, so the longest idle is the one to forget.
        tables[key] = tables.pop(key, None) or Table(boards, make_dice())
        if len(tables) > MOST_TABLES:
            del tables[next(iter(tables))]
        return key, tables[key]

    def reply(key, table, status=200, **extra):
        response = JSONResponse({**table.view(), **extra}, status, {"Cache-Control": "no-store"})
        response.set_cookie("table", key, httponly=True, samesite="strict")
        return response

    async def page(request):
        policy = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}
        return FileResponse(STATIC / "index.html", headers=policy)

    async def look(request):
        return reply(*table_for(request))

    async def act(request):
        try:
            asked = dict(await request.json())
        except (ValueError, TypeError, RecursionError):
            return JSONResponse({"error": "Expected a JSON object."}, 400)
        # Nothing is awaited from here on, so two requests never interleave.
        key, table = table_for(request)
        if (action := ACTIONS.get(request.path_params["action"])) is None:
            return reply(key, table, 404, error="There is no such action.")
        if asked.get("version") != table.version:
            return reply(key, table, 409, error="The table had changed, so nothing was done.")
        try:
            events = action(table, asked)
        except (Refused, boardrace.BoardraceError) as error:
            return reply(key, table, 400, error=str(error))
        return reply(key, table, events=events or [])

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/table", look),
            Route("/api/{action}", act, methods=["POST"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play in a browser.")
    parser.add_argument("boards", nargs="*", metavar="BOARD_FILE")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        app = create_app(arguments.boards)
    except boardrace.BoardraceError as error:
        parser.exit(2, f"{error}\n")
    print(f"The table is at http://127.0.0.1:{arguments.port}/ (Ctrl-C stops it)", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=arguments.port, log_level="warning")
