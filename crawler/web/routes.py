"""The requests that a table answers. All run on one thread, one at a time, as SQLite wants."""

from pathlib import Path
from secrets import compare_digest, token_urlsafe
from typing import Annotated, Any, Final

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crawler.export.page import TEMPLATES
from crawler.play.seats import Seat
from crawler.present import playing
from crawler.present.screens import Screen, prose
from crawler.web.feed import Feed, digest
from crawler.web.table import Table

MOST_BYTES: Final = 100_000
_STATIC: Final = Path(__file__).parent / "static"
_Coordinate = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class Answer(msgspec.Struct, forbid_unknown_fields=True):
    version: str
    """That of the screen which it answers."""
    map: str = ""
    """The version of the map that the tab has."""
    answer: str | None = None
    point: tuple[_Coordinate, _Coordinate] | None = None
    changes_seat: bool = False


class Routes:
    def __init__(self, table: Table) -> None:
        self.token, self.players_token = token_urlsafe(16), token_urlsafe(16)
        self._table, self._owner, self._players = table, Feed(), Feed()
        self._followed: dict[str, dict[str, Any]] = {}
        self._followed_at: object = None
        self.app = Starlette(
            routes=[
                Mount("/static", StaticFiles(directory=_STATIC)),
                Mount("/shared", StaticFiles(directory=TEMPLATES / "shared")),
                Route("/{token}/", self._page),
                Route("/{token}/screen", self._screen),
                Route("/{token}/answer", self._answer, methods=["POST"]),
            ]
        )

    def _is_owner(self, request: Request) -> bool:
        token = request.path_params["token"].encode(errors="replace")
        is_owner = compare_digest(token, self.token.encode())
        if not (is_owner or compare_digest(token, self.players_token.encode())):
            raise HTTPException(
                404, "This link is not the table's. Each `crawler serve` has new ones."
            )
        return is_owner

    async def _page(self, request: Request) -> Response:
        self._is_owner(request)
        return FileResponse(_STATIC / "table.html")

    async def _screen(self, request: Request) -> Response:
        """It is asked for twice a second, and has nothing to say if nothing has changed."""
        is_owner, asked = self._is_owner(request), request.query_params
        self._table.catch_up()
        if is_owner and asked.get("version") == str(self._table.serial):
            return Response(status_code=204)
        shown = self._for_owner() if is_owner else self._for_players(asked.get("page", ""))
        if asked.get("version") == shown["version"]:
            return Response(status_code=204)
        return _json(shown, self._owner if is_owner else self._players, asked.get("map", ""))

    async def _answer(self, request: Request) -> Response:
        if not self._is_owner(request):
            raise HTTPException(403, "This is the players' view, which only follows the game.")
        sent, table = await _read(request), self._table
        table.catch_up()
        if sent.version != str(table.serial):
            behind = {"behind": "The game had moved on, so that was not done. Look, and choose."}
            return _json(self._for_owner() | behind, self._owner, sent.map, 409)
        if sent.changes_seat:
            table.change_seat()
        elif not sent.point:
            table.answer(sent.answer)
        elif table.screen.takes_place and (pen := self._owner.pen) and (seat := table.seat):
            if seat.view.in_frame(cell := pen.under(complex(*sent.point))):
                table.answer(f"@{seat.view.address(cell)}")
        return _json(self._for_owner(), self._owner, sent.map)

    def _moment(self) -> object:
        game = self._table.game
        return game and game.save and (game, game.save.revision)

    def _for_owner(self) -> dict[str, Any]:
        table, seat = self._table, self._table.seat
        self._owner.draw(seat, (self._moment(), table.is_referee))
        return self._owner.shown(seat, table.screen) | {
            "version": str(table.serial),
            "is_referee": table.is_referee,
            "players_link": f"/{self.players_token}/",
        }

    def _for_players(self, page: str) -> dict[str, Any]:
        if self._followed_at != (moment := self._moment()) or len(self._followed) > 20:
            self._followed_at, self._followed = moment, {}
        if page not in self._followed:
            seat = Seat(self._table.game, "players") if self._table.game else None
            waiting = Screen(lines=prose(["No journey is being played yet."]))
            screen = playing.following(seat, self._table.habits, page) if seat else waiting
            self._players.draw(seat, moment)
            shown = self._players.shown(seat, screen)
            self._followed[page] = shown | {"version": digest([shown, self._players.map_version])}
        return self._followed[page]


async def _read(request: Request) -> Answer:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BYTES:
            raise HTTPException(413, f"That is too long: the limit is {MOST_BYTES:,} bytes.")
    try:
        return msgspec.json.decode(body, type=Answer)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(400, f"That is not an answer: {error}") from None


def _json(shown: dict[str, Any], feed: Feed, map_had: str, status: int = 200) -> Response:
    body = msgspec.json.encode(shown | {"map": feed.map_since(map_had)})
    return Response(body, status, media_type="application/json")
