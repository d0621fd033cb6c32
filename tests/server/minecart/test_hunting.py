from tests.server.minecart.mines import HIT, MISS, mine, order

HUNT = {1: order("", "hunt")}


def test_a_hunter_follows_a_moving_enemy_and_claws():
    match = mine("""
        ~1..2............~
        ~...o........o...~
        """).fight({**HUNT, 2: "S"}, d20=[MISS])
    assert match.heard().count("miss") == 1 and match.vampire().trail.count("E") >= 2


def test_with_an_action_point_a_hunter_follows_up_the_push_and_claws_again():
    match = mine("~...o12......o...~").fight({1: order("", "hunt", "surge")}, d20=[HIT, HIT])
    assert match.looks_like("~...o.1.2....o...~")


def test_a_hunter_goes_round_carts():
    match = mine("""
        ~.1..............~
        TMM======MM=MM=MMT
        ~.2..............~
        """).fight(HUNT, d20=[MISS])
    assert match.looks_like("""
        ~................~
        TMM======MM=MM=MMT
        ~.21.............~
        """)


def test_a_hunter_takes_the_stairs():
    match = mine("""
        ~../2:::L:::::/..~
        ~...::::::::::...~
        ~.o.1..........o.~
        """).fight(HUNT, d20=[MISS])
    assert match.vampire().pos == (19, 5)


def test_a_hunter_never_spends_the_last_step_onto_bare_rail():
    picture = """
        ~../:1::L:::::/..~
        ~...::::::::::...~
        ~.o............o.~
        ~................~
        TMM======MM=MM=MMT
        ~................~
        ~...o2.......o...~
        """
    assert mine(picture).fight({1: order(".", "hunt")}).vampire().pos == (21, 8)


def test_a_hunter_caught_on_the_rail_steps_off_it():
    assert mine("T1=======2=MM=MM=MM-MM").fight(HUNT).vampire().pos[1] != 9


def test_a_hunter_goes_out_on_rotten_track_only_with_a_seat_to_reach():
    assert mine("TMM=MM=MM=======1T-Mb").fight(HUNT).vampire().pos[0] > 33
    assert mine("TMM=MM=MM=======1T------Mb").fight(HUNT).vampire().pos == (32, 9)
