from itertools import count

import pytest

from bc_server.files.library import menu
from bc_server.files.save_files import DataFolder
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission
from bc_server.net.room_host import RoomHost
from bc_server.net.websocket import WebSocketServer
from bc_server.rooms.state import RoomSettings


@pytest.fixture
async def room_host(tmp_path):
    folder = DataFolder(tmp_path / "saves")
    room_host = RoomHost(RoomSettings(menu("city", "classic"), count().__next__, starts_at=1), folder, max_rooms=5)
    sockets = listen("127.0.0.1", 0)
    room_host.url = f"ws://127.0.0.1:{port_of(sockets)}/"
    async with WebSocketServer(room_host, Admission(), sockets[0]):
        yield room_host
    room_host.close()
    folder.release()
