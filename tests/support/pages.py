"""What the page says to the server, without a browser."""

import json
import re
import socket
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.support.sockets import BareSocket


def link_of(server):
    return re.search(r"nothing installed:\n  (\S+)", server.banner)[1]


class BarePage(BareSocket):
    def __init__(self, link, source="127.0.0.1", origin=None, **options):
        parts = urlsplit(link)
        self.key, _, self.password = parts.fragment.partition(".")
        connecting = connect(
            f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}{parts.path}?screen",
            sock=socket.create_connection(("127.0.0.1", parts.port), source_address=(source, 0)),
            origin=origin or f"{parts.scheme}://{parts.netloc}",
            **{"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1, **options},
        )
        super().__init__(connecting)

    def send(self, kind, **fields):
        self.websocket.send(json.dumps({"type": kind, **fields}))
        return self

    def knock(self, name="Ana", **fields):
        return self.send("Knock", **{"key": self.key, "password": self.password, "name": name, **fields})

    def shows(self, text):
        """Reads on until a frame holds it."""
        while True:
            parts, wants_answer = self.next("frame")
            if wants_answer:
                self.send("Painted")
            if text in json.dumps(parts):
                return self

    def receive(self):
        return json.loads(self.websocket.recv(60))
