"""A client that was killed while it joined may have its last words delivered after its successor's."""

import pytest
from websockets.asyncio.client import connect

from bc_shared import messages as m
from bc_shared import seat_proof
from tests.support.hosted import answer, heard

TOKEN = "a token of some length"
HELLO = m.Hello(m.PROTOCOL, "Ana", token=TOKEN)
ASKING_FOR_A_CHALLENGE = m.Hello(m.PROTOCOL, "Ana", salt=bytes(seat_proof.NONCE_BYTES))


@pytest.mark.parametrize("late", [HELLO, m.Proof(token=TOKEN)], ids=["hello", "proof"])
async def test_an_older_connection_does_not_unseat_a_newer_one(room_host, late):
    async with connect(room_host.url, proxy=None) as older:
        if isinstance(late, m.Proof):
            await answer(older, ASKING_FOR_A_CHALLENGE, m.Challenge)
        async with connect(room_host.url, proxy=None) as newer:
            await answer(newer, HELLO, m.Whole)
            refusal = await answer(older, late, m.Refused, m.Whole)
            assert refusal == m.Refused("replaced", "Your seat was taken up from elsewhere.")
            assert (await answer(newer, m.Play(1), m.Change, m.Refused)).diff.turn == 2


async def test_a_newer_connection_unseats_an_older_one(room_host):
    async with connect(room_host.url, proxy=None) as older, connect(room_host.url, proxy=None) as newer:
        await answer(older, HELLO, m.Whole)
        assert (await answer(newer, HELLO, m.Whole, m.Refused)).view.seat == 1
        assert (await heard(older, m.Refused)).code == "replaced"
