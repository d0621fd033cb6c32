from contextlib import suppress
from functools import cache
from itertools import pairwise
from zlib import crc32

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bc_server.rooms.save_records import FILE_HEADER, SaveError, read_save, records
from tests.support.fuzz import mangled, mutated
from tests.support.tables import Table


def hunt(table, restart_every=0):
    people = table.start("Ana", "Bo")
    restarted_at = 0
    while table.room.running:
        if restart_every and table.world.turn >= restarted_at + restart_every:
            restarted_at = table.world.turn
            table.restart()
            people = [table.join("Ana"), table.join("Bo")]
        for person in people:
            if person.session.awaiting:
                person.session.stand("chalice" if person.view.you.blood > 5 else "hunt")
        table.wait(0.2)
    return people[0]


@cache
def short_night():
    table = Table(None, {"dawn": 6}, seed=1)
    hunt(table)
    return table.save


def test_a_resumed_night_is_identical_to_one_never_interrupted():
    calm, shaken = (Table(None, {"dawn": 60}, seed=9, bots=1) for _ in range(2))
    assert hunt(calm).session.ending == hunt(shaken, restart_every=3).session.ending
    assert calm.save == shaken.save


@pytest.mark.parametrize("padding", [b"", bytes(5000)], ids=["cut", "zeroed"])
def test_a_save_torn_anywhere_opens_at_its_last_whole_record(padding):
    save = short_night()
    ends = [end for _, end in records(save)]
    for cut in range(0, len(save), 13):
        saved, length = read_save(save[:cut] + padding)
        whole = [end for end in ends[2:] if save[:end] == (save[:cut] + padding)[:end]]
        assert (length, saved and saved.match.world.turn) == ((whole[-1], min(6, len(whole))) if whole else (0, None))


def test_damage_anywhere_before_the_last_record_is_reported():
    save = short_night()
    *_, before_last, _ = (end for _, end in records(save))
    for place in range(0, before_last, 11):
        with pytest.raises(SaveError):
            read_save(save[:place] + bytes([save[place] ^ 0x40]) + save[place + 1 :])


def test_a_newer_save_says_so():
    with pytest.raises(SaveError, match="format 2, from a newer"):
        read_save(b"BCSAVE\x00\x02" + short_night()[8:])


@given(st.data())
def test_no_bytes_make_the_reader_raise_anything_but_its_own_error(data):
    save = short_night()
    ends = [len(FILE_HEADER), *(end for _, end in records(save))][:5]
    bodies = [save[start + 12 : end] for start, end in pairwise(ends)]
    index = data.draw(st.integers(0, len(bodies) - 1))
    nonsense = mutated(msgpack.unpackb(bodies[index], strict_map_key=False)).map(msgpack.packb)
    bodies[index] = data.draw(nonsense | mangled(bodies[index]))
    sizes = [len(body).to_bytes(4, "big") for body in bodies]
    sums = [
        crc32(size).to_bytes(4, "big") + crc32(body).to_bytes(4, "big")
        for size, body in zip(sizes, bodies, strict=True)
    ]
    with suppress(SaveError):
        saved, _ = read_save(FILE_HEADER + b"".join(b"".join(parts) for parts in zip(sizes, sums, bodies, strict=True)))
        assert saved is None or saved.match.game.view(0).party is not None
