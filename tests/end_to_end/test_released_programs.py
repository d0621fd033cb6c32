"""The first release's client on today's server, and the reverse. Its source comes from this repository's history."""

import pytest

from tests.support.processes import JsonClient, Server, hunt_then_pour


def any_order(view):
    return hunt_then_pour(view) if view["chalice"] else {"steps": ""}


@pytest.mark.parametrize("old_side", ["client", "server"])
@pytest.mark.parametrize("game", [("village", "fledgling"), ("trial-pen", "classic"), ("mine", "skirmish")], ids=str)
def test_old_and_new_finish_a_game_together(tmp_path, released, old_side, game):
    flags = ("--map", game[0], "--rules", game[1], "--players", 1, "--seed", 1)
    server = Server(
        tmp_path / "server", *flags, program=released("bc_server.cli.host") if old_side == "server" else None
    )
    client = JsonClient(server.address, "Ana", program=released("bc_client.cli.join") if old_side == "client" else None)
    try:
        assert client.play(any_order)["outcome"]
        assert client.lines[-2]["replay"]
    finally:
        client.kill(), server.kill()
