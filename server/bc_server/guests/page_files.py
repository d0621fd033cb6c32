"""The page's own files, which are all that is served over HTTP."""

import re
from collections.abc import Iterable
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Response

from bc_shared.messages import ROOM_NAME

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; connect-src 'self'"
)
_HOST = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")


class PageFiles:
    """They are read once, so no request ever names a path on the disk."""

    def __init__(self) -> None:
        shipped = (files("bc_server") / "page").iterdir()
        self._bodies = {file.name: file.read_bytes() for file in shipped if file.name.rpartition(".")[2] in _TYPES}

    def response(self, path: str, hosts: Iterable[str]) -> Response | None:
        """The policy names the page's own hosts, because in Safari 15 'self' does not cover websockets."""
        name = path.partition("?")[0].removeprefix("/")
        if re.fullmatch(f"({ROOM_NAME}/?)?", name.lower()):
            name = "index.html"
        if name not in self._bodies:
            return None
        sockets = "".join(f" ws://{host} wss://{host}" for host in dict.fromkeys(hosts) if _HOST.fullmatch(host))
        headers = {
            "Connection": "close",
            "Content-Length": str(len(self._bodies[name])),
            "Content-Type": f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8",
            "Cache-Control": "no-store",  # the page speaks only to the release that it came with
            "Content-Security-Policy": _POLICY + sockets,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cross-Origin-Resource-Policy": "same-origin",
        }
        return Response(200, "OK", Headers(headers), self._bodies[name])
