"""The wheel, away from the checkout, and the container's health check."""

import json
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder


def test_the_wheel_holds_everything_needed_to_play(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[2])).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # -S keeps out the editable install, so the game can come only from the wheel.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])}
    code = (
        "import bc_client.cli.play, bc_client.screen.front_end, bc_server.cli.sim as sim; "
        "sim.main(); print(sim.__file__)"
    )
    line = [sys.executable, "-S", "-c", code, "--games", "1", "--json"]
    summary, source = subprocess.check_output(line, env=environment, cwd=tmp_path, text=True).splitlines()
    assert json.loads(summary)["games"] == 1 and source.startswith(str(tmp_path))
    assert (tmp_path / "site" / "bc_maps" / "city.txt").exists()
    assert (tmp_path / "site" / "bc_server" / "page" / "index.html").exists()


def test_the_health_check_passes_only_while_the_server_runs(serve):
    server = serve()

    def check():
        return subprocess.call(
            [sys.executable, "-m", "bc_server.cli.health"], env={**os.environ, "BC_PORT": str(server.port)}
        )

    assert check() == 0
    server.kill()
    assert check() == 1
