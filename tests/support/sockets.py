"""A client written from docs/protocol.md alone: bare websockets and msgpack."""

import socket

import msgpack
from websockets.sync.client import connect


class BareSocket:
    """A subclass gives it `receive`."""

    def __init__(self, connecting):
        self._connecting = connecting
        self.websocket = connecting.__enter__()

    def next(self, kind):
        while (message := self.receive())[0] != kind:
            assert message[0] != "refused", message
        return message[1:]

    def kill(self):
        self._connecting.__exit__(None, None, None)


class Raw(BareSocket):
    def __init__(self, url, source=None, **options):
        if source:  # another loopback address, so that the server sees another visitor
            port = int(url.split(":")[2].split("/")[0])
            options["sock"] = socket.create_connection(("127.0.0.1", port), source_address=(source, 0))
        super().__init__(connect(url, proxy=None, max_size=None, max_queue=None, close_timeout=1, **options))

    def send(self, kind, **fields):
        self.websocket.send(msgpack.packb({"type": kind, **fields}))
        return self

    def hello(self, name="Raw", **fields):
        return self.send("hello", **{"protocol": 1, "name": name, **fields})

    def receive(self):
        return msgpack.unpackb(self.websocket.recv(30))
