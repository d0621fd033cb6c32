"""Lets long work be done in slices, so that one room of a server does not hold up the others.

Rules stay plain functions. They mark the places where they can be set aside, and what they compute is the same whether
or not they are. Outside a server's rooms the marks do nothing.
"""

from typing import Protocol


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
