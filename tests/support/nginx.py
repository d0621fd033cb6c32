"""Real nginx, on loopback."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NO_NGINX = "nginx is not installed; on Debian: apt-get install nginx-light"
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def nginx_command(folder, block, connections=512):
    folders = "".join(f"{name}_temp_path {folder};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = folder / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections {connections}; }} "
        f"http {{ access_log {folder}/access.log; {folders} {block} }}"
    )
    return [NGINX, "-c", str(config), "-e", "stderr"]


@contextmanager
def documented_nginx(folder, servers, connections=512):
    """The block from docs/hosting.md, in front of two servers. Yields its port."""
    port = free_port()
    block = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    block = block.replace("listen 7666", f"listen 127.0.0.1:{port}")
    block = re.sub(r":700([12])", lambda found: f":{servers[int(found[1]) - 1].port}", block)
    with subprocess.Popen(nginx_command(folder, block, connections)) as nginx:
        try:
            eventually(lambda: answers(port))
            yield port
        finally:
            nginx.terminate()
