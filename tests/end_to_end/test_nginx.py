"""Two servers behind real nginx, configured with the block from docs/hosting.md."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.nginx import NGINX, NO_NGINX, documented_nginx


@pytest.mark.skipif(not NGINX, reason=NO_NGINX)
def test_everyone_who_names_a_room_reaches_the_same_server(serve, raw, tmp_path):
    servers = [serve("--rooms", 50, "--trusted-proxy", "127.0.0.1", "--max-per-address", 2) for _ in range(2)]
    with documented_nginx(tmp_path, servers) as port:
        for room in range(20):
            url, source = f"ws://127.0.0.1:{port}/room-{room}", f"127.0.1.{room + 1}"
            raw(url, source=source).hello("Ana").next("table")
            (seating,) = raw(url, source=source).hello("Bo").next("table")
            assert [player["name"] for player in seating["players"]] == ["Ana", "Bo"]
        with pytest.raises(InvalidStatus, match="429"):
            raw(url, source=source)
    assert all("took seat" in server.log for server in servers)
