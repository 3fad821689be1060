"""The page, and the calls that it makes. Its addresses are relative, so it mounts anywhere."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import lru_cache, partial
from importlib.resources import files
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from engine.core.notes import Refused
from pbem.errors import Problem
from pbem.text import sentence
from pbem.web.frames import Json
from pbem.web.history import History, Rerun
from pbem.web.session import STALE, Session

Finder: TypeAlias = Callable[[Mapping[str, str], str, str], Session]
"""From the parts of the path, and the secrets of the link and the cookie, to who is there."""

_TIMELESS = ("say", "read", "sign-out")
"""These mean the same however the game has moved on."""
COOKIE = "pbem-device"
_COOKIE_LIFE = 400 * 86_400
"""Browsers allow no more."""


class Unwelcome(Problem):
    """The link's secret opens nothing. `ways` are addresses that may help, by their labels."""

    def __init__(self, why: str, ways: Mapping[str, str] | None = None) -> None:
        super().__init__(why)
        self.ways = dict(ways or {})


class Busy(Problem):
    """The same call may well work a little later."""


def status_of(problem: Problem) -> int:
    return 403 if isinstance(problem, Unwelcome) else 429 if isinstance(problem, Busy) else 400


class Click(BaseModel):
    """The body of a call that may change something."""

    model_config = ConfigDict(strict=True, extra="forbid")

    stamp: str
    what: str = ""
    text: str = ""


def _frame(session: Session) -> Json:
    # The stamp comes first: if the game moves on in between, the page just asks again.
    return {"stamp": session.stamp(), "mode": session.mode, **session.frame()}


def _click(session: Session, body: bytes, act: Callable[[Click], Json]) -> Response:
    try:
        click = Click.model_validate_json(body)
    except ValidationError:
        raise Problem("the request must be JSON with the strings stamp, what and text") from None
    try:
        answer = {"ok": True, "notes": [], **act(click)}
    except Refused as refusal:
        answer = {"ok": False, "notes": [str(note) for note in refusal.notes] or [str(refusal)]}
    except Problem as problem:
        answer = {"ok": False, "notes": [sentence(str(problem))]}
    return JSONResponse({**answer, "frame": _frame(session)})


def _orders(session: Session, request: Request, body: bytes) -> Response:
    def order(click: Click) -> Json:
        if session.is_stale(click.stamp):
            raise Problem(STALE)
        return {"notes": session.order(click.text)}

    return _click(session, body, order)


def _do(session: Session, request: Request, body: bytes) -> Response:
    def do(click: Click) -> Json:
        if click.what not in _TIMELESS and session.is_stale(click.stamp):
            raise Problem(STALE)
        return session.do(click.what, click.text)

    return _click(session, body, do)


def _save(session: Session, request: Request, body: bytes) -> Response:
    name, data = session.download()
    attached = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type="application/octet-stream", headers=attached)


_history = lru_cache(maxsize=8)(History)
_rerun = lru_cache(maxsize=8)(Rerun)


def _steps(session: Session, request: Request, body: bytes) -> Json:
    """The whole game or some entries of it: the summary, or one step."""
    asked, save = request.path_params, session.save().data
    history = _rerun(save, asked["first"], asked["last"]) if "first" in asked else _history(save)
    return history.step(asked["step"]) if "step" in asked else history.summary()


_Call: TypeAlias = Callable[[Session, Request, bytes], Response | Json]
_CALLS: dict[tuple[str, str], _Call] = {
    ("GET", "stamp"): lambda session, request, _: {"stamp": session.stamp()},
    ("GET", "frame"): lambda session, request, _: _frame(session),
    ("GET", "aim"): lambda session, request, _: session.aim(request.query_params.get("piece", "")),
    ("GET", "save"): _save,
    ("GET", "story"): lambda session, request, _: session.story(
        request.query_params.get("after", "")
    ),
    ("GET", "history"): _steps,
    ("GET", "history/{step:int}"): _steps,
    ("GET", "rerun/{first:int}-{last:int}"): _steps,
    ("GET", "rerun/{first:int}-{last:int}/{step:int}"): _steps,
    ("POST", "orders"): _orders,
    ("POST", "do"): _do,
}


def board_routes(find: Finder, worker: Executor) -> list[BaseRoute]:
    """`worker` has one thread, so that calls take turns and a store stays on its own thread."""

    def answer(call: _Call, request: Request, body: bytes) -> Response:
        # The secret is the link's fragment, which a browser sends in no address and no Referer.
        secret = request.headers.get("authorization", "").removeprefix("Bearer").strip()
        device = request.cookies.get(COOKIE, "")
        session = find(request.path_params, secret, device)
        result = call(session, request, body)
        response = result if isinstance(result, Response) else JSONResponse(result)
        if session.device and session.device != device:
            response.set_cookie(
                COOKIE,
                session.device,
                max_age=_COOKIE_LIFE,
                path=request.url.path.rpartition("/api/")[0].rpartition("/games/")[0] + "/",
                secure=request.url.scheme == "https",
                httponly=True,
                samesite="strict",
            )
        return response

    async def handle(call: _Call, request: Request) -> Response:
        body = await request.body() if request.method == "POST" else b""
        try:
            return await asyncio.wrap_future(worker.submit(answer, call, request, body))
        except Problem as problem:
            ways = {"ways": problem.ways} if isinstance(problem, Unwelcome) else {}
            return JSONResponse({"error": sentence(str(problem)), **ways}, status_of(problem))

    page = (files("pbem.web") / "static" / "board.html").read_text("utf-8")
    return [
        Route("/", lambda request: HTMLResponse(page)),
        Mount("/static", StaticFiles(packages=[("pbem.web", "static")])),
        *(
            Route(f"/api/{path}", partial(handle, call), methods=[method])
            for (method, path), call in _CALLS.items()
        ),
    ]
