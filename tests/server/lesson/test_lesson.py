"""The lesson: each room, each mistake, and that no pupil or friend can stop it ending."""

import random
import re
from contextlib import suppress

import pytest

from bc_client.plain.typed import read_order
from bc_server.engine.game import Game
from bc_server.engine.world import Loadout
from bc_server.files.library import find_map, find_rules
from bc_server.loading.game_config import GameConfig
from bc_server.rooms.match import Match
from bc_server.scenarios.lesson.progress import EXCUSED, LET_OFF
from bc_server.scenarios.lesson.rules import MOST_TRIES, MOST_TURNS, Pupil
from bc_server.scenarios.lesson.tasks import TASKS, TOPICS
from bc_shared.errors import Mistake
from bc_shared.orders import Act, Order, OrderError
from tests.support.tables import Table

SIP, VISIT, DARK, PATROL, KNOCK, FEAST = 2, 4, 5, 6, 7, 8  # places in TASKS


def lesson(players=1):
    return Match.new(GameConfig.of(find_map("lesson")(0)), 0, players)


def told(match, seat=1):
    return match.game.view(seat).hud.instruction


def at(task, players=1):
    match = lesson(players)
    while match.world.state.pupils[0].task < task:
        match.resolve()
    return match


def play(match, *turns, seat=1):
    """As typed. The others stand still."""
    for typed in turns:
        for other in match.living():
            match.give(other, read_order(typed.split(), match.game.view(seat)) if other == seat else Order())
        match.resolve()
    return match.game.view(seat)


def finished(match):
    while not match.world.outcome:
        match.resolve()
    return match.ending([f"Pupil {seat}" for seat in match.living()])


def test_it_teaches_in_order():
    assert TOPICS == ("Plan", "Sip", "Pour", "Visit", "Hide", "Knock", "Feast", "Fly")


def test_every_line_fits_one_row():
    for task in TASKS:
        assert max(len(cue.keys.format(you=1)) for cue in task.cues) <= 78
        for news in (task.praise, LET_OFF, EXCUSED, *(words for _, words in task.slips)):
            assert len(f"{news} 8 of 8: Feast.") <= 78, news


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_seat_can_do_every_room_without_a_slip(players):
    match = lesson(players)
    assert finished(match).headline == "Lesson learnt"
    assert match.world.turn <= 16 + 5 * players  # friends who arrive apart take turns at the guard
    for seat in match.world.seats:
        assert (seat.deeds.get("Retries"), seat.deeds["Powers"]) == (None, 1)
        assert match.game.view(seat.number).outcome == "victory"


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_typing_what_the_words_say_finishes_it_from_any_seat(seat):
    match = lesson(seat)
    match.world.state.pupils[:-1] = [Pupil(task=len(TASKS)) for _ in range(seat - 1)]
    while not match.world.outcome:
        play(match, re.search(r"Type (.*)\.$", told(match, seat).typed)[1], seat=seat)
    assert match.world.turn <= 25
    assert match.world.state.pupils[-1].has_learnt
    assert "Retries" not in match.world.seats[-1].deeds


@pytest.mark.parametrize(
    ("task", "wrong", "complaint", "right"),
    [
        (SIP, ["eeeee"], "last sip kills", ["eeee"]),
        (DARK, ["sssss"], "stop in the dark", ["wssss", "sssse"]),
        (PATROL, ["wwww", "eee"], "on his way", ["wwww", "nnwww", "sswww", "wwww"]),
        (KNOCK, ["nnnn", "knock s"], "Seen!", ["nnnn", "knock ssse", "neeee", "nneen"]),
        (KNOCK, ["nnnn", "eeeee"], "Seen!", ["nnnn", "knock ssse", "nnne"]),
        (FEAST, ["ee"], "Bite him", ["eee"]),
    ],
)
def test_a_mistake_is_foretold_says_why_and_puts_the_room_back(task, wrong, complaint, right):
    match = at(task)
    before, view = match.game.view(1), play(match, *wrong[:-1])
    foretold = match.game.forecast(1, match.game.plan(1, read_order(wrong[-1].split(), view)))
    assert {"seen", "kills"} & {remark.id for remark in foretold}
    after = play(match, wrong[-1])
    assert told(match).mistaken and complaint in told(match).news
    assert [(t.kind, t.pos, t.hp, t.blood) for t in after.things] == [
        (t.kind, t.pos, t.hp, t.blood) for t in before.things
    ]
    play(match, *right)
    assert (match.world.state.pupils[0].task, told(match).news) == (task + 1, TASKS[task].praise)


def test_a_householder_who_is_not_bitten_shuts_his_door_and_can_be_called_again():
    match = at(VISIT)
    play(match, "ee", "wait", "wait")
    assert "Walk into the door" in told(match).keys
    play(match, "e", "e", "ee")
    assert told(match).news == TASKS[VISIT].praise


def test_a_guard_who_is_left_alone_goes_back_and_can_be_drawn_again():
    match = at(KNOCK)
    play(match, "nnnn", "knock ssse", *["wait"] * 4)
    assert "Go to the X" in told(match).typed
    play(match, "wnnn", "knock ssse", "nnne")
    assert match.world.seats[0].deeds["Ambushes"] == 1


def test_a_friends_knock_does_not_do_the_task_for_you():
    match = at(KNOCK, players=2)
    while "Knock" not in told(match, 2).topic:
        match.give(1, Order())
        match.resolve()
    play(match, "nnnn", "knock ssse")
    assert "A friend has drawn the guard" in told(match, 2).keys
    play(match, "nnne")
    assert ("Feast" in told(match).topic, "only a noise" in told(match, 2).keys) == (True, True)


def test_a_friend_beside_the_mark_shares_the_feast():
    match = at(FEAST)
    match.add_seat(Loadout())
    match.world.state.pupils[1].task = FEAST
    match.world.move(friend := match.world.vampires()[1], (14, 8))
    match.game = Game(match.game.scenario, match.world)
    play(match, "eeeee")
    assert (friend.blood, told(match, 2).topic) == (9, "8 of 8: Fly.")


def test_a_pupil_who_keeps_slipping_is_shown_the_way_and_then_let_off_but_does_not_win():
    match = at(DARK)
    play(match, "s", "s")
    assert told(match).keys == "Here is the way: press Down, Down, Down, Down, Left, then Enter."
    play(match, *["s"] * (MOST_TRIES - 2))
    assert told(match).news == LET_OFF
    ending = finished(match)
    assert (ending.headline, match.game.view(1).outcome) == ("Lesson unfinished", "defeat")
    assert "Left undone: hide." in ending.advice[0]


def test_only_those_who_did_every_room_win():
    match = at(DARK, players=2)
    play(match, *["s"] * MOST_TRIES)
    assert "Only Pupil 2 did every room" in finished(match).text
    assert [match.game.view(seat).outcome for seat in (1, 2)] == ["defeat", "victory"]


@pytest.mark.parametrize("players", [1, 4])
def test_it_ends_for_those_who_only_wait(players):
    match = lesson(players)
    while not match.world.outcome:
        play(match, "wait")
    assert match.world.outcome == "defeat"


@pytest.mark.parametrize("seed", range(6))
def test_among_friends_who_flail_a_pupil_still_finishes(seed):
    match, rng = lesson(4), random.Random(seed)
    for friend in match.world.state.pupils[1:]:
        friend.task = seed % 2 * rng.randrange(len(TASKS))  # half the time, they are led on to meet the pupil
        friend.turns = MOST_TURNS * bool(friend.task)
    while not match.world.outcome:
        for seat in (2, 3, 4) * 3:
            knocks = [Act("knock", after=0) for offer in match.game.view(seat).hud.actions if offer.name == "knock"]
            with suppress(OrderError):
                match.give(seat, Order("".join(rng.choices("NSEW", k=rng.randint(0, 5))), tuple(knocks)))
        match.resolve()
        assert len({creature.pos for creature in match.world.creatures}) == len(list(match.world.creatures))
        assert match.living() == [1, 2, 3, 4]
    assert match.world.state.pupils[0].has_learnt


def test_a_friend_who_drains_your_sleeper_costs_you_nothing():
    match = at(SIP, players=2)
    match.world.move(match.world.vampires()[1], (14, 2))
    match.game = Game(match.game.scenario, match.world)
    play(match, "eeee", seat=2)
    assert match.world.seats[1].deeds["Drained"] == 1
    play(match, "eeee")
    assert "Pour" in told(match).topic


def seated(*names):
    table = Table(find_map("lesson")(0), {"base": "classic"})
    return table, *table.start(*names)


def test_a_latecomer_begins_at_the_beginning_and_a_restart_loses_nothing():
    table, ana = seated("Ana")
    for _ in range(16):
        ana.session.play(table.bot_order(ana))
    before = ana.view.hud.instruction
    table.restart()
    ana, bo = table.join("Ana"), table.join("Bo")
    assert "off his post" in before.keys
    assert (ana.view.hud.instruction, bo.view.hud.instruction.topic) == (before, "1 of 8: Plan.")


def test_whoever_finishes_first_waits_with_one_key():
    table, ana, bo = seated("Ana", "Bo")
    while ana.view.hud.instruction.topic != "Done.":
        ana.session.play(table.bot_order(ana))
        bo.session.play(table.bot_order(bo) if bo.view.turn % 2 else Order())
    ana.session.stand("hunt")
    world = table.world
    while not bo.session.ending:
        bo.session.play(table.bot_order(bo))
    assert ana.session.ending.headline == "Lesson learnt"
    assert [pupil.let_off for pupil in world.state.pupils] == [[], []]


def test_no_rules_can_be_laid_over_it(tmp_path):
    (tmp_path / "slow.toml").write_text("[vampire]\nmove = 1\n")
    with pytest.raises(Mistake, match="the same for everyone"):
        find_rules(str(tmp_path / "slow.toml"), find_map("lesson")(0))
