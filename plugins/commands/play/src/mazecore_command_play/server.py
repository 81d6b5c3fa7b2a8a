"""The local server. Any web page can send it requests, so each must show that it is ours."""

from __future__ import annotations

import os
import secrets
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from mazecore import UsageError
from mazecore_command_play.searcher import Searcher
from mazecore_command_play.service import ACTIONS

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # a browser stores the user's work by port, so the same one is tried each time
MOST_BYTES = 32_000_000

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Server(uvicorn.Server):
    """It listens from the moment that it is made. Every address begins with the token."""

    def __init__(self, files: Mapping[str, bytes], searcher: Searcher, port: int | None) -> None:
        self._files, self._searcher = files, searcher
        self._token = secrets.token_urlsafe(24)
        self.socket = _listening(port)
        port = self.socket.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{port}/{self._token}/"
        self._hosts = {name + f":{port}" * (port != 80) for name in (LOOPBACK, "localhost")}
        app = Starlette(routes=[Route("/{path:path}", self._respond, methods=["GET", "POST"])])
        config = uvicorn.Config(
            app, log_config=None, log_level="error", lifespan="off", ws="none", proxy_headers=False
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._searcher.stop()  # or Ctrl-C would wait for an endless search
        super().handle_exit(sig, frame)

    async def _respond(self, request: Request) -> Response:
        token, _, path = request.path_params["path"].partition("/")
        if why := self._why_refused(request, token):
            response: Response = PlainTextResponse(why, 403)
        elif request.method == "POST":
            response = await self._answer(request, path)
        elif not path and not request.url.path.endswith("/"):
            response = Response(status_code=308, headers={"Location": f"/{self._token}/"})
        elif (name := path or "index.html") in self._files:
            response = Response(self._files[name], media_type=_TYPES[PurePosixPath(name).suffix])
        else:
            response = PlainTextResponse("There is no such file.", 404)
        response.headers.update(_HEADERS)
        return response

    def _why_refused(self, request: Request, token: str) -> str | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if host not in self._hosts:  # a stranger's name can be made to lead to this computer
            return "This server answers only at the address that maze play printed."
        if origin not in (None, f"http://{host}"):
            return "This server answers only its own page."
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            return "The token is missing or old. Open the whole address that maze play printed."
        return None

    async def _answer(self, request: Request, action: str) -> Response:
        if action == "version":
            return PlainTextResponse(self._searcher.version())
        if action == "stop":
            await run_in_threadpool(self._searcher.stop)
            return Response(status_code=204)
        if action not in ACTIONS:
            return PlainTextResponse("There is no such action.", 404)
        body = bytearray()
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BYTES:
                    advice = "Name a larger file on the command line."
                    return PlainTextResponse(f"A request holds {MOST_BYTES:,} bytes. {advice}", 413)
        text = await run_in_threadpool(self._searcher.ask, action, bytes(body))
        return Response(text, media_type="application/json")


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(UsageError):
            return _listening(USUAL_PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise UsageError(f"port {port} cannot be used ({why}). Give another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener
