import pytest

from bc_server.files.library import menu
from bc_server.hosting.room_host import RoomHost
from bc_server.net.addresses import listen, port_of
from bc_server.net.admission import Admission
from bc_server.net.websocket import WebSocketServer
from bc_server.storage.data_folder import DataFolder
from tests.support.tables import room_settings


@pytest.fixture
async def room_host(tmp_path, request):
    folder, flags = DataFolder(tmp_path / "saves"), dict(getattr(request, "param", {}))
    rooms = flags.pop("rooms", 5)
    room_host = RoomHost(room_settings(menu("city", "classic"), starts_at=1, **flags), folder, rooms, print)
    sockets = listen("127.0.0.1", 0)
    room_host.url = f"ws://127.0.0.1:{port_of(sockets)}/"
    async with WebSocketServer(room_host, Admission(), sockets[0]):
        yield room_host
    room_host.close()
    folder.release()
