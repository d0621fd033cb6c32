"""What the screen remembers between runs, and who is kept from it."""

import json

from bc_client.preferences import Preferences, PreferenceStore
from tests.support.processes import command, run

MOUSE_ON = b"\x1b[?1000h"


def test_the_screen_remembers_its_name_zoom_and_mouse_and_json_neither_reads_nor_writes_them(serve, pty, tmp_path):
    server = serve("--players", 1)
    ana = pty(command("bc-client", server.address, "--name", "Ana", "--no-mouse", "--no-animation"))
    assert ana.shows("1 Ana", "C · 1").press("z").shows("#·C·1").press("qy").exit_status() == 0
    assert MOUSE_ON not in ana.raw
    (stored,) = tmp_path.glob("data/*/preferences.json")
    kept = stored.read_bytes()

    for name in (["--name", "Bot"], []):
        lines = run("bc-client", serve("--players", 1).address, "--json", *name, input="").stdout.splitlines()
        assert "Ana" not in json.dumps([json.loads(line) for line in lines]) and lines
    assert stored.read_bytes() == kept

    again = pty(command("bc-client", server.address)).shows("1 Ana", "#·C·1")
    assert again.press("qy").exit_status() == 0 and MOUSE_ON not in again.raw
    assert MOUSE_ON in pty(command("bc-client", server.address, "--mouse")).shows("1 Ana").raw


def test_damaged_or_unwritable_preferences_are_no_error(tmp_path):
    path = tmp_path / "preferences.json"
    for damaged in (b"", b"\xff{", b'{"mouse": 3}', b"[" * 100_000):
        path.write_bytes(damaged)
        assert PreferenceStore(path).current == Preferences()
    store = PreferenceStore(path / "under a file")
    store.change(zoom="compact")
    assert store.current.zoom == "compact"


def test_two_clients_do_not_undo_each_other_s_changes(tmp_path):
    one, other = PreferenceStore(tmp_path / "p.json"), PreferenceStore(tmp_path / "p.json")
    one.change(zoom="large")
    other.change(mouse=False)
    assert PreferenceStore(tmp_path / "p.json").current == Preferences(zoom="large", mouse=False)


def test_a_command_with_no_name_keeps_its_seat_though_a_friend_at_the_computer_gives_theirs(serve, pty):
    server = serve("--players", 2)
    first = pty(command("bc-client", server.address), LOGNAME="ana").shows("1 ana")
    pty(command("bc-client", server.address, "--name", "Bo")).shows("Turn 1/")
    first.kill()
    pty(command("bc-client", server.address), LOGNAME="ana").shows("1 ana (you)")
