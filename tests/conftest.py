import asyncio
import os
import subprocess
import sys
import sysconfig
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from tests.support.pages import BarePage
from tests.support.processes import JsonClient, Server
from tests.support.sockets import Raw
from tests.support.terminals import Pty

FIRST_RELEASE = "b078da1"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test sees the developer's saves, seats or settings."""
    for name in [name for name in os.environ if name.startswith("BC_") or name in ("NO_COLOR", "COLORTERM")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PYTHONUTF8", "1")


def killed_afterwards(make):
    started = []

    def start(*args, **options):
        started.append(make(*args, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def serve(tmp_path):
    """serve(*flags) starts bc-server."""
    folders = (tmp_path / f"server-{number}" for number in count())
    yield from killed_afterwards(lambda *flags, **options: Server(next(folders), *flags, **options))


@pytest.fixture
def json_client():
    """json_client(address, name, *flags) starts bc-client --json."""
    yield from killed_afterwards(JsonClient)


@pytest.fixture
def pty():
    """pty(command) starts a command in an 80x24 terminal."""
    yield from killed_afterwards(Pty)


@pytest.fixture
def write(tmp_path):
    """write(name, text) makes a file."""

    def write(name, text):
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def raw():
    """raw(url) opens a bare websocket."""
    yield from killed_afterwards(Raw)


@pytest.fixture
def bare_page():
    """bare_page(link) opens the websocket that the page would."""
    yield from killed_afterwards(BarePage)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """released(module) is the command that runs a module of the first release."""
    folder, repository = tmp_path_factory.mktemp("released"), Path(__file__).parents[1]
    try:
        archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=repository, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the first release is unpacked with git, from a clone that has its history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    (folder / "maps").rename(folder / "server" / "bc_maps")
    paths = [*(folder / part for part in ("server", "client", "shared")), sysconfig.get_path("purelib")]
    # -S keeps out today's editable install.
    return lambda module: ["env", f"PYTHONPATH={os.pathsep.join(map(str, paths))}", sys.executable, "-SP", "-m", module]


@pytest.fixture
def skip(monkeypatch):
    """`await skip(seconds)` moves the loop's clock on, a second at a time."""

    async def skip(seconds):
        loop = asyncio.get_running_loop()
        for _ in range(seconds):
            monkeypatch.setattr(loop, "time", lambda time=loop.time: time() + 1)
            await asyncio.sleep(0.001)

    return skip
