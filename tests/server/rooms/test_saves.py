from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bc_server.rooms import save_records
from bc_server.rooms.framing import SaveError, version_of
from bc_server.rooms.save_records import FILE_HEADER, read_save, records
from bc_shared.codec import encode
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


def packing_from(plain_bytes):
    return patch.multiple(save_records, PLAIN_BYTES=plain_bytes, WHOLE_EVERY=5)


def turns_of(save):
    return [encode(record) for record, _ in records(save)]


@cache
def short_night():
    """Its first two turns are plain, and the rest are packed."""
    table = Table(None, {"dawn": 6}, seed=1)
    with packing_from(3000):
        hunt(table)
    assert table.save.count(b"packed") == 5
    return table.save


def test_a_resumed_night_is_identical_to_one_never_interrupted():
    calm, shaken = (Table(None, {"dawn": 60}, seed=9, bots=1) for _ in range(2))
    assert hunt(calm).session.ending == hunt(shaken, restart_every=3).session.ending
    assert calm.save == shaken.save


@pytest.mark.parametrize("restart_every", [0, 3])
def test_packed_turns_hold_just_what_plain_ones_do_in_less_room(restart_every):
    plain, packed = (Table(None, {"dawn": 30}, seed=9, bots=1) for _ in range(2))
    ending = hunt(plain).session.ending
    with packing_from(0):
        assert hunt(packed, restart_every).session.ending == ending
    assert turns_of(packed.save) == turns_of(plain.save) and len(packed.save) < len(plain.save) / 2


def test_a_save_of_version_1_stays_one_as_it_is_played_on():
    table = Table()
    table.save = (Path(__file__).parents[2] / "fixtures" / "saves" / "v1-ritual.save").read_bytes()
    with packing_from(0):
        table.restart()
        table.join("Ana").play(), table.join("Bo").play()
    assert read_save(table.save)[0].match.world.turn == 9
    assert version_of(table.save, b"BCSAVE") == 1 and b"packed" not in table.save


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
    with pytest.raises(SaveError, match="format 3, from a newer"):
        read_save(b"BCSAVE\x00\x03" + short_night()[8:])


@given(st.data())
def test_no_bytes_make_the_reader_raise_anything_but_its_own_error(data):
    save = short_night()
    ends = [len(FILE_HEADER), *(end for _, end in records(save))][:7]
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
