"""A first join that dies before the table answers must not take a second seat when it is run again."""

import asyncio

from bc_client.seats.seat_keeper import SeatKeeper


def test_a_key_that_was_never_let_in_is_offered_again_once_its_client_is_gone():
    first, beside, again = (SeatKeeper("localhost:7666 Cy", "Cy") for _ in range(3))
    try:
        offered = asyncio.run(first.choose([]))
        assert asyncio.run(beside.choose([])) != offered
        first.release()
        assert asyncio.run(again.choose([])) == offered
    finally:
        for keeper in (first, beside, again):
            keeper.release()
