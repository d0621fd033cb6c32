"""Real clients against a real server process, from the first turn to the last."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bc_shared.replay import read_replay
from tests.support.processes import hunt_then_pour


def play_together(clients, choose):
    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(lambda client: client.play(choose), clients))


def test_four_clients_submit_at_once_for_all_400_turns(serve, json_client, write):
    server = serve("--players", 4, "--seed", 1, "--rules", write("tough.toml", "vampire.hp = 9999"))
    clients = [json_client(server.address, name) for name in ("Ana", "Bo", "Cy", "Di")]

    def pace(view):
        you = view["you"]
        to = (you["x"], 2 if you["y"] != 2 else 1)
        free = all((c["x"], c["y"]) != to for c in view["creatures"])
        return {"steps": ("S" if to[1] > you["y"] else "N") * (free and to != (2, 1))}

    endings = play_together(clients, pace)

    assert {(view["turn"], view["outcome"], view["awaiting"]) for view in endings} == {(400, "dawn", False)}
    assert sorted(view["you"]["seat"] for view in endings) == [1, 2, 3, 4]
    for client in clients:
        assert [line["turn"] for line in client.lines if line.get("awaiting")] == list(range(1, 401))
        assert [line["type"] for line in client.lines if line["type"] in ("terrain", "view")][:2] == ["terrain", "view"]


def test_two_friends_win_and_each_gets_the_replay(serve, json_client):
    server = serve("--players", 2, "--seed", 5)
    clients = [json_client(server.address, name) for name in ("Ana", "Bo")]

    for last in play_together(clients, hunt_then_pour):
        assert last["outcome"] == "victory" and last["chalice"]["blood"] >= 50

    for client in clients:
        ending = client.lines[-2]
        frames = read_replay(Path(ending["replay"]).read_bytes()).frames()
        assert (ending["seed"], sum(ending["deeds"]["Poured"])) == (5, last["chalice"]["blood"])
        assert [frame.turn for frame in frames] == [*range(1, last["turn"] + 1), last["turn"]]


def test_a_vampire_who_only_waits_for_the_knights_is_slain(serve, json_client, write):
    ambush = write("ambush.txt", "#####\n#CK.#\n#K1K#\n#.K.#\n#####")
    last = json_client(serve("--players", 1, "--map", ambush).address, "Ana").play(lambda view: {"steps": ""})
    assert (last["outcome"], last["turn"], last["you"]["hp"]) == ("slain", 3, 0)
