"""Two servers behind real nginx, configured with the block from docs/hosting.md."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.processes import eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not NGINX, reason="nginx is not installed; on Debian: apt-get install nginx-light")
def test_everyone_who_names_a_room_reaches_the_same_server(serve, raw, tmp_path):
    servers = [serve("--rooms", 50, "--trusted-proxy", "127.0.0.1", "--max-per-address", 2) for _ in range(2)]
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    block = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    block = block.replace("listen 7666", f"listen 127.0.0.1:{port}")
    block = re.sub(r":700([12])", lambda found: f":{servers[int(found[1]) - 1].port}", block)
    folders = "".join(f"{name}_temp_path {tmp_path};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {folders} {block} }}"
    )
    with subprocess.Popen([NGINX, "-c", config, "-e", "stderr"]) as nginx:
        try:
            eventually(lambda: answers(port))
            for room in range(20):
                url, source = f"ws://127.0.0.1:{port}/room-{room}", f"127.0.1.{room + 1}"
                raw(url, source=source).hello("Ana").next("table")
                (seating,) = raw(url, source=source).hello("Bo").next("table")
                assert [player["name"] for player in seating["players"]] == ["Ana", "Bo"]
            with pytest.raises(InvalidStatus, match="429"):
                raw(url, source=source)
        finally:
            nginx.terminate()
    assert all("took seat" in server.log for server in servers)
