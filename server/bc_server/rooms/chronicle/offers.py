"""Which gifts a camp offers, and which of them suits a build."""

from collections.abc import Sequence

from bc_server.scenarios.chronicle.gifts import GIFTS, PRICES
from bc_server.scenarios.curfew.bloodlines import ALL_BLOODLINES
from bc_server.scenarios.curfew.content import Gift

TOGETHER = 1.5  # blood a night, for each gift that another goes with


def one_at_each_price(ids: Sequence[str]) -> list[str]:
    return [id_ for price in PRICES for id_ in [id_ for id_ in ids if GIFTS[id_].price == price][:1]]


def with_one_that_suits(ids: Sequence[str], bloodline: str, held: Sequence[str]) -> list[str]:
    """One at each price, and one more that is made for their bloodline or goes with what they hold. Cheapest first.

    If any of them needs a friend, so does one of the first three.
    """
    usual = one_at_each_price([*[id_ for id_ in ids if GIFTS[id_].needs_a_friend][:1], *ids])
    suited = (id_ for id_ in ids if id_ not in usual and suits(GIFTS[id_], bloodline, held))
    return sorted([*list(suited)[:1], *usual], key=lambda id_: GIFTS[id_].price)


def suits(gift: Gift, bloodline: str, held: Sequence[str]) -> bool:
    return _can_use(gift, bloodline, held) and bool(gift.bloodline or partners(gift, held))


def partners(gift: Gift, held: Sequence[str]) -> list[Gift]:
    return [GIFTS[id_] for id_ in held if id_ in gift.goes_with or gift.id in GIFTS[id_].goes_with]


def _can_use(gift: Gift, bloodline: str, held: Sequence[str]) -> bool:
    own = next((each for each in ALL_BLOODLINES if each.id == bloodline), None)
    return gift.bloodline in ("", bloodline, *(GIFTS[id_].lends(own) for id_ in held if own))


def worth_to_a_build(gift: Gift, bloodline: str, held: Sequence[str]) -> float:
    return (gift.value + TOGETHER * len(partners(gift, held))) * _can_use(gift, bloodline, held)
