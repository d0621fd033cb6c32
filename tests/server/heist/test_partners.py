"""How a bot plays a furnished town, alone and beside a person."""

from bc_server.rooms.match import Match
from bc_shared.orders import Order
from tests.server.curfew.nights import night

HEIST = {"dark": True, "alarm": {"slain": 3}, "goal": 60}


def match_on(picture, *changes):
    drawn = night(picture, HEIST, *changes, still=False)
    return drawn, Match(drawn.game)


def play(match, *steps):
    """Seat 1 is a person, who takes these turns."""
    for each in steps:
        match.give(1, Order(each))
        match.resolve(people=[1])


def deeds(match, seat):
    return match.world.seats[seat - 1].deeds


def test_it_gets_past_a_guard_and_into_a_home_and_pours():
    drawn, match = match_on(
        """
        #,$,###S.S#
        #,,,###...#
        ##G#####+##
        ...........
        .#.#.#.#.#.
        C1.........
        """,
        {"goal": 17},
    )
    while not match.world.outcome:
        match.resolve()
    assert match.world.outcome == "victory" and drawn.world.state.invited and deeds(match, 1)["Knocks"]


def test_it_comes_to_a_feast():
    drawn, match = match_on("C1$.....\n.......2\n.....P..")
    play(match, "EEE")
    assert drawn.vampire(2).blood >= 9 and drawn.vampire(1).blood == drawn.vampire(2).blood


def test_it_waits_for_a_person_who_is_on_the_way():
    drawn, match = match_on("C1" + "." * 14 + "$.\n" + "." * 17 + "2")
    play(match, "EEEEE", "EEEEE")
    assert drawn.only("mark").blood == 4
    play(match, "EEEE")
    assert deeds(match, 1)["Shared"] == deeds(match, 2)["Shared"] >= 9


def test_it_does_not_wait_for_one_who_is_going_away():
    drawn, match = match_on("C" + "." * 20 + "1" + "." * 22 + "$2")
    play(match, "WWWWW", "WWWWW", "WWWWW")
    assert drawn.vampire(2).blood >= 9 and not drawn.vampire(1).blood


def test_it_follows_a_ping_to_the_further_mark_and_leaves_him_until_the_person_comes():
    picture = "$" + "." * 9 + "12" + "." * 22 + "$\n" + "." * 11 + "C" + "." * 23
    drawn, match = match_on(picture)
    play(match, "")
    assert drawn.vampire(2).pos[0] < 11
    drawn, match = match_on(picture)
    match.ping(1, (34, 0))
    play(match, "", "EEEEE", "EEEEE", "EEEEE", "EEEEE")
    assert drawn.vampire(2).pos[0] > 26 and [mark.blood for mark in drawn.all("mark")] == [4, 4]


def test_it_follows_a_ping_to_a_bare_tile():
    drawn, match = match_on("C12" + "." * 20 + "\nS" + "." * 22)
    match.ping(1, (20, 0))
    play(match, "", "", "", "", "")
    assert drawn.vampire(2).pos[0] > 15


def test_standing_in_for_a_person_it_kills_no_prey():
    drawn, match = match_on("C1$", {"dawn": 3})
    for _ in range(3):
        match.resolve(people=[1])
    assert drawn.only("mark").blood == 1 and match.world.state.poured == 9


def test_a_party_that_lacks_little_bites_the_mark_rather_than_stare_at_him():
    drawn, match = match_on("C....1.2\n......$.\n.....3.4", {"goal": 2})
    match.resolve()
    assert sum(drawn.vampire(seat).blood for seat in (1, 2, 3, 4)) + drawn.world.state.poured >= 2
