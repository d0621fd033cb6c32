"""Lets long work be done in slices, so that one room of a server does not hold up the others.

Rules stay plain functions. They mark the places where they can be set aside, and what they compute is the same whether
or not they are. Outside a server's rooms the marks do nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Slicer(Protocol):
    def give_way(self) -> None: ...

    def report(self, doing: str, done: int, total: int) -> None: ...


_slicer: Slicer | None = None


def use_slicer(slicer: Slicer | None) -> None:
    """For the work that runs next."""
    global _slicer
    _slicer = slicer


def give_way() -> None:
    """Call this every few milliseconds. Other rooms may run here, so whatever rooms share must be in order."""
    if _slicer:
        _slicer.give_way()


def report_progress(doing: str, done: int, total: int) -> None:
    """As `give_way`, and tells those who are kept waiting how far it has got."""
    if _slicer:
        _slicer.report(doing, done, total)
        _slicer.give_way()


def unhurried(items: Iterable[T], every: int = 64) -> Iterator[T]:
    """The same items, giving way after every so many."""
    for count, item in enumerate(items, 1):
        yield item
        if not count % every:
            give_way()


def with_progress(doing: str, items: Sequence[T], every: int = 32) -> Iterator[T]:
    """The same items, reporting progress after every so many."""
    for done in range(0, len(items), every):
        yield from items[done : done + every]
        report_progress(doing, done + every, len(items))
