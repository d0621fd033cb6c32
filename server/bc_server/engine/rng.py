"""Our own generator, so that a seed means the same game on every Python."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from bc_shared.long_work import unhurried

T = TypeVar("T")


class Rng:
    """A 64-bit linear congruential generator, of which only the well-mixed top half is used."""

    def __init__(self, *key: int | str) -> None:
        self._state = int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest(), "big")

    def below(self, limit: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        return (self._state >> 32) * limit >> 32

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        ticket = self.below(sum(weights.values()))
        for option, weight in weights.items():
            ticket -= weight
            if ticket < 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, options: Sequence[T]) -> list[T]:
        rest = list(options)
        return [rest.pop(self.below(len(rest))) for _ in unhurried(options)]
