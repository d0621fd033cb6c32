"""The short cuts in reading orders and making diffs give what the long ways would."""

import msgpack
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from bc_shared import messages as m
from bc_shared.codec import Malformed, decode_from_client
from bc_shared.diff import diff, patched
from bc_shared.view import Thing, View
from tests.support.fuzz import mutated

WALK = {"type": "play", "turn": 7, "steps": "NE.", "seal": bytes(16)}


def outcome(fields):
    try:
        return decode_from_client(msgpack.packb(fields))
    except Malformed as error:
        return str(error)


@given(st.sampled_from(["play", "draft"]).flatmap(lambda kind: mutated({**WALK, "type": kind})))
@example({**WALK, "type": "draft"})
@example({**WALK, "steps": "N\n"})
@example({"turn": 7})
def test_a_walk_is_read_the_same_as_one_with_a_key_from_a_later_release(fields):
    if isinstance(fields, dict):
        assert outcome(fields) == outcome({**fields, "later": 0})


def test_a_plain_walk_is_read():
    assert outcome(WALK) == m.Play(7, "NE.")


@pytest.mark.parametrize("field", Thing.__struct_fields__)
def test_a_diff_carries_a_change_to_any_one_field_of_a_thing(field):
    thing = Thing(1, "knight", 5, 5)
    value = getattr(thing, field)
    old = View(1, 1, 5, (), (thing,), (), ())
    new = replace(old, things=(replace(thing, **{field: value + ("E" if isinstance(value, str) else 1)}),))
    assert patched(old, diff(old, new)) == new
