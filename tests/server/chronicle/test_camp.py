"""Between nights: gifts, votes, absent friends, and other games."""

import shutil
from pathlib import Path

import pytest

from bc_server.engine.game import Game
from bc_server.files.flushing import Flusher
from bc_server.files.save_files import DataFolder, SaveFile
from bc_server.rooms.chronicle.records import read_chronicle
from bc_shared import messages as m
from bc_shared.grid import beside
from bc_shared.orders import Act, Order
from bc_shared.replay import read_replay
from tests.server.chronicle.tables import CampTable, choice, lobby
from tests.support.tables import replay_of

FIXTURES = Path(__file__).parents[2] / "fixtures" / "chronicles"
TODAYS = {"features": (m.VOTES,)}


@pytest.fixture
def table(tmp_path):
    table = CampTable(tmp_path)
    yield table
    table.file.close()


def gifts(table):
    return [seat.loadout.gifts for seat in table.world.seats]


def test_the_last_night_is_billed_with_the_total_that_its_ending_tells(table):
    (ana,) = table.start("Ana")
    table.win(ana)
    assert ana.session.ending.billing.total is None
    for _ in range(3):
        table.go_on(ana)
        table.lose(ana)
    table.go_on(ana)
    table.win(ana)
    ending = ana.session.ending
    assert ending.billing.total > ending.score and f"Total score: {ending.billing.total}." in ending.advice[0]


def test_five_nights_follow_each_other_won_or_lost_and_each_has_a_replay(table):
    (ana,) = table.start("Ana")
    titles = []
    for night in range(1, 6):
        assert len(gifts(table)[0]) == night - 1
        ana.play()
        table.lose(ana)
        titles.append(read_replay(replay_of(table.save)).legend.title)
        assert ana.session.ending.billing.goes_on is (night < 5)
        table.go_on(ana)
    assert [title.split(": ")[1] for title in titles] == [
        "Ashby",
        "Marlow Fair",
        "Saint Orrin",
        "The Queen's Crypt",
        "The City",
    ]
    assert table.world.rules.tale.night == 1 and gifts(table) == [()]


@pytest.mark.parametrize(("nights_kept", "night"), [(0, 1), (0, 2), (1, 2), (1, 3)])
def test_a_night_counts_though_the_chronicles_latest_records_were_lost(table, nights_kept, night):
    (ana,) = table.start("Ana")
    kept = table.file.chronicle.path.read_bytes() if night > 1 else b""
    for played in range(1, night):
        table.lose(ana)
        if played == nights_kept:
            kept = table.file.chronicle.path.read_bytes()
        table.go_on(ana)
    table.file.chronicle.path.write_bytes(kept)
    table.restart()
    table.lose(table.join("Ana"))
    assert len(read_chronicle(table.file.chronicle.path.read_bytes())[0].entries) == night


@pytest.mark.parametrize("new", [False, True], ids=["the same command", "--new"])
@pytest.mark.parametrize("share", [0.3, 0.6, 1])
def test_a_night_keeps_its_turn_if_the_server_dies_while_taking_it_up(table, share, new):
    def set_aside():
        SaveFile(table.file.path, Flusher()).set_aside()

    (ana,) = table.start("Ana")
    for _ in range(6):
        ana.play()
    set_aside()
    table.restart()
    table.start("Ana")[0].play()
    copy = table.file.path.read_bytes()
    table.file.path.write_bytes(copy[: int(len(copy) * share)])
    if new:
        set_aside()
    table.restart()
    (ana,) = table.start("Ana")
    assert ana.view.turn == (8 if share == 1 else 7)


def test_the_secrets_of_a_waiting_night_are_known_and_preferred_even_a_latecomers(table):
    people = [*table.start("Ana"), table.join("Bo")]
    table.file.set_aside()
    table.restart()
    tokens = {person.client.token_hash for person in people}
    assert tokens == set(table.room.known_tokens()) == table.room.seated_tokens()


def test_beginning_anew_that_stops_half_way_leaves_no_night_without_its_chronicle(table, tmp_path, monkeypatch):
    def rename_and_die(path, target):
        path.replace(target)
        raise KeyboardInterrupt

    table.start("Ana")
    folder = DataFolder(tmp_path)
    monkeypatch.setattr(folder.flusher, "rename", rename_and_die)
    with pytest.raises(KeyboardInterrupt):
        folder.set_all_aside(chronicles_too=True)
    folder.release()
    assert table.file.chronicle.path.exists() and not table.file.path.exists()


def test_the_first_night_counts_though_the_chronicles_first_record_was_torn(table):
    table.start("Ana")
    path = table.file.chronicle.path
    path.write_bytes(path.read_bytes()[:40])
    table.restart()
    table.lose(table.join("Ana"))
    assert len(read_chronicle(path.read_bytes())[0].entries) == 1


def test_a_night_whose_ending_was_lost_does_not_count_twice(table):
    (ana,) = table.start("Ana")
    unfinished = table.file.path.read_bytes()
    table.lose(ana)
    table.file.path.write_bytes(unfinished)
    table.restart()
    table.lose(table.join("Ana"))
    assert len(read_chronicle(table.file.chronicle.path.read_bytes())[0].entries) == 1


def test_a_game_on_a_hosts_own_map_called_chronicle_resumes_without_one(table, tmp_path):
    own = str(shutil.copy(Path(__file__).parents[3] / "maps" / "village.txt", tmp_path / "chronicle"))
    table.restart(own)
    table.start("Ana")[0].play()
    table.restart(own)
    assert table.join("Ana").view.turn == 2 and not table.file.chronicle.path.exists()


def test_spare_blood_buys_one_gift_and_the_rest_is_kept(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo, spare=1)
    cheap, middling, dear, none = choice(ana, "gift").options
    assert choice(ana, "gift").value == middling and choice(ana, "gift").about.startswith("5 blood")
    ana.send(m.Choose("gift", dear))
    assert "costs 8 blood, and you have 5" in ana.error
    ana.send(m.Choose("gift", "wings"))
    assert "not on offer" in ana.error
    ana.send(m.Choose("gift", cheap)), bo.send(m.Choose("gift", none))
    table.go_on(ana, bo)
    assert gifts(table) == [(cheap,), ()]
    table.lose(ana, bo)
    assert [choice(person, "gift").about[0] for person in (ana, bo)] == ["6", "8"]
    assert cheap not in choice(ana, "gift").options


def test_half_the_blood_that_is_never_spent_is_carried_into_the_last_night(table):
    (ana,) = table.start("Ana")
    for _ in range(4):
        table.lose(ana)
        ana.send(m.Choose("gift", "none"))
        table.go_on(ana)
    assert ana.view.you.blood == 5


@pytest.mark.parametrize(
    ("votes", "taken"),
    [(("", "", ""), "fen"), (("", "", "high-road"), "high-road"), (("fen", "high-road", "high-road"), "high-road"),
     (("", "high-road", "fen"), "high-road"), (("fen", "high-road", ""), "fen")],
)  # fmt: skip
def test_most_votes_win_and_the_lowest_seat_breaks_a_tie(table, votes, taken):
    people = table.start("Ana", "Bo", "Cy")
    table.lose(*people)
    for person, vote in zip(people, votes, strict=True):
        if vote:
            person.send(m.Choose("road", vote))
    table.go_on(*people)
    assert read_chronicle(table.file.chronicle.path.read_bytes())[0].road == taken


def test_a_rematch_key_leads_to_the_gifts_and_a_friend_who_is_choosing_is_waited_for_but_not_for_ever(table):
    ana, bo = table.start("Ana", "Bo", **TODAYS)
    table.lose(ana, bo)
    ana.send(m.Start()), bo.send(m.Active(m.IN_LOBBY))
    assert not table.room.running and not ana.session.seating.question
    ana.send(m.Start())
    assert ana.session.seating.question.text == "The night waits for Bo."
    table.wait(61)
    assert all(gifts(table))


def test_a_table_that_starts_itself_waits_for_a_person_to_choose_but_not_for_a_program(table):
    table.lose(*table.start("Ana"))
    table.restart(starts_at=1)
    ana = table.join("Ana")
    assert not table.room.running
    ana.leave()
    table.join("Ana", program=True, choices={"road": "high-road", "gift": "none"})
    assert table.world.rules.posted.hounds and gifts(table) == [()]


def test_next_week_one_friend_is_missing_and_another_joins(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo, spare=2)
    bo.send(m.Choose("bloodline", "wolf"))
    table.go_on(ana, bo)
    anas, bos = gifts(table)
    table.lose(ana, bo)
    table.restart()
    cy, ana = table.join("Cy"), table.join("Ana")
    table.go_on(cy, ana)
    assert table.world.rules.tale.night == 3 and len(gifts(table)[0]) == 2 and gifts(table)[1][:1] == anas
    table.lose(cy, ana)
    table.restart()
    bo = table.join("Bo", token="another computer's secret")
    assert choice(bo, "gift").about.startswith("8 blood") and choice(bo, "bloodline").value == "wolf"
    table.go_on(bo)
    assert gifts(table)[0][:1] == bos


def test_a_friend_who_comes_late_brings_their_gifts(table):
    ana, bo = table.start("Ana", "Bo")
    table.lose(ana, bo), table.go_on(ana, bo)
    bos = gifts(table)[1]
    table.lose(ana, bo), bo.leave(), table.go_on(ana)
    table.join("Bo")
    assert gifts(table)[1] == bos


def test_choices_and_bots_outlast_a_restart(table):
    ana = table.join("Ana")
    ana.send(m.Choose("bots", "1")), ana.send(m.Start())
    table.win(ana)
    ana.send(m.Choose("road", "high-road")), ana.send(m.Choose("gift", "none"))
    table.restart()
    ana = table.join("Ana")
    assert [choice(ana, key).value for key in ("road", "gift", "bots")] == ["high-road", "none", "1"]
    table.go_on(ana)
    assert [len(held) for held in gifts(table)] == [0, 1]


def test_other_games_between_nights_leave_the_chronicle_alone(table):
    (ana,) = table.start("Ana")
    table.win(ana)
    for _ in range(3):
        ana.send(m.Choose("map", "village")), table.go_on(ana), table.lose(ana)
    table.restart("city")
    ana = table.join("Ana")
    ana.send(m.Choose("map", "chronicle"))
    assert lobby(ana).title.startswith("Night 2 of 5")


@pytest.mark.parametrize("new", [False, True])
def test_a_night_left_for_another_game_goes_on_from_its_turn(table, new):
    ana, bo = table.start("Ana", "Bo")
    for _ in range(2):
        ana.play("S"), bo.play()
    table.file.close()
    if new:
        (folder := DataFolder(table.folder)).set_all_aside(), folder.release()
    table.restart("village")
    for _ in range(3):
        table.lose(*table.start("Cy"))
        table.restart("village")
    cy, back = table.join("Cy"), table.join("Bo")
    cy.send(m.Choose("map", "chronicle"))
    assert "turn 3" in lobby(cy).story[-1]
    table.go_on(cy, back)
    assert (back.view.seat, back.view.you.pos, cy.view.seat, cy.view.turn) == (2, bo.view.you.pos, 3, 3)
    table.restart("village")
    assert table.join("Ana").view.you.pos == ana.view.you.pos


@pytest.mark.parametrize(("party", "vouched", "seat"), [(2, True, 2), (2, False, 3), (4, False, 0)])
def test_a_name_wins_a_seat_in_an_unfinished_night_only_on_the_word_of_a_leader_who_was_there(
    table, party, vouched, seat
):
    table.start(*("Ana", "Bo", "Cy", "Di")[:party])
    table.restart("village")
    people = [table.join("Ana")] if vouched else []
    people.append(table.join("Bo", token="not the secret of Bo"))
    people[0].send(m.Choose("map", "chronicle"))
    assert ("Bo has no proof" in lobby(people[0]).story[-1]) is vouched
    table.go_on(*people)
    assert people[-1].view.seat == seat


def test_beginning_anew_is_the_leaders_choice_and_keeps_the_old_one(table):
    ana, bo = table.start("Ana", "Bo")
    table.win(ana, bo)
    bo.send(m.Choose("chronicle", "begin-anew"))
    assert "Only the leader" in bo.error
    ana.send(m.Choose("chronicle", "begin-anew"))
    table.go_on(ana, bo)
    (old,) = table.folder.glob("*.chronicle.*.old")
    assert (table.world.rules.tale.night, read_chronicle(old.read_bytes())[0].night) == (1, 2)


def test_a_stop_between_any_two_writes_loses_no_night_and_counts_none_twice(table, tmp_path_factory):
    (ana,) = table.start("Ana")
    table.effects.clear()
    before = {path.name: path.read_bytes() for path in table.folder.iterdir()}
    table.lose(ana), table.go_on(ana)
    writes = [effect for effect in table.effects if hasattr(effect, "new_file")]
    for done in range(1, len(writes) + 1):
        folder = tmp_path_factory.mktemp("stopped")
        for name, data in before.items():
            (folder / name).write_bytes(data)
        twin = CampTable(folder)
        twin.carry_out(writes[:done])
        twin.restart()
        ana = twin.join("Ana")
        if not twin.room.running:
            twin.go_on(ana)
        assert (twin.world.rules, gifts(twin), twin.world.seed) == (table.world.rules, gifts(table), table.world.seed)
        twin.file.close()


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:20] + b"?" + data[21:], lambda data: data[:12] + b"\2" + data[13:], lambda data: data[:40]],
    ids=["changed", "newer", "torn in its first record"],
)
def test_a_chronicle_that_cannot_be_read_is_explained_and_never_overwritten(table, damage):
    table.win(*table.start("Ana"))
    path = table.file.chronicle.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    table.restart()
    ana = table.join("Ana")
    assert "cannot be opened" in lobby(ana).story[-1] and "cannot be opened" in lobby(ana).warnings[-1]
    table.go_on(ana)
    assert [old.read_bytes() for old in table.folder.glob("*.old")] == [damaged]


@pytest.mark.parametrize(("name", "turn"), [("v1-between-nights", None), ("v1-in-the-crypt", 9), ("v1-in-the-city", 8)])
def test_a_stored_chronicle_goes_on(table, name, turn):
    shutil.copytree(FIXTURES / name, table.folder, dirs_exist_ok=True)
    table.restart()
    ana, bo = table.join("Ana"), table.join("Bo")
    if turn is None:
        assert lobby(ana).title == "Night 3 of 5: Fort Vigil"
        table.go_on(ana, bo)
    assert ana.view.turn == (turn or 1) and len(gifts(table)[0]) == table.world.rules.tale.night - 1
    ana.play(), bo.play()
    assert ana.view.turn == (turn or 1) + 1


def test_every_night_says_what_giving_it_up_costs_and_forecasts_a_handing_over(table):
    ana, bo = table.start("Ana", "Bo", **TODAYS)
    for night in range(1, 6):
        giver, friend = (table.world.body(seat) for seat in table.world.seats)
        table.world.move(friend, next(filter(table.world.is_free, beside(giver.pos))))
        giver.blood = 3
        game = Game(table.room.running.match.game.scenario, table.world)
        remarks = game.forecast(1, game.plan(1, Order("", (Act("give"),))))
        assert "You give 3 blood to {2}." in [remark.text for remark in remarks]
        cost = "That loses the whole chronicle." if night == 5 else "It counts as a lost night."
        ana.send(m.Vote(m.GIVE_UP, True))
        assert cost in bo.session.seating.question.text
        bo.send(m.Vote(m.GIVE_UP, True))
        assert cost in ana.session.ending.text
        table.go_on(ana, bo)


def test_a_gift_that_is_too_dear_says_by_how_much(table):
    (ana,) = table.start("Ana")
    table.lose(ana)
    assert [option.closed for option in choice(ana, "gift").details] == ["", "1 blood short.", "5 blood short.", ""]
