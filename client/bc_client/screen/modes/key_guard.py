"""Keys that were not meant: an Enter that is held or doubled, and letters from the wrong keyboard."""

import asyncio
from collections.abc import Callable

from bc_client import clock
from bc_client.screen.display import Later

AFTERTHOUGHT = 0.6  # seconds; keys this soon after a timeout or a stop were meant for the turn before
DOUBLE_TAP = 0.3
FIRST_REPEAT = 0.7  # the longest that a keyboard waits before it repeats a held key
NEXT_REPEAT = 0.12  # and between repeats


def why_not_a_key(key: str) -> str:
    """For a key that did nothing: the likely cause, if it is the state of the keyboard."""
    if len(key) != 1 or not key.isprintable():
        return ""
    if not key.isascii():
        return f"'{key}' is not a key here. Switch your keyboard layout to English."
    return f"Is Caps Lock on? '{key}' does nothing here; keys are small letters." if key.isupper() else ""


class EnterGuard:
    """A terminal does not say when a key is let go. So an Enter that may be a held key's first repeat waits a moment,
    and counts only if no second repeat follows it.
    """

    def __init__(self, later: Later) -> None:
        self._later = later
        self._last_at = float("-inf")
        self._waiting: tuple[asyncio.TimerHandle, Callable[[], None]] | None = None

    def enter(self, act: Callable[[], None]) -> None:
        gap, self._last_at = clock.now() - self._last_at, clock.now()
        self.drop()
        if gap >= FIRST_REPEAT:
            act()
        elif gap >= DOUBLE_TAP:
            self._waiting = self._later(NEXT_REPEAT, self._act), act

    def note_enter(self) -> None:
        """One that spends nothing, such as the one that sends a line of talk."""
        self._last_at = clock.now()

    def other_input(self) -> None:
        """Enter has been let go."""
        self._last_at = float("-inf")
        self._act()

    def drop(self) -> None:
        if self._waiting:
            self._waiting[0].cancel()
        self._waiting = None

    def _act(self) -> None:
        waiting = self._waiting
        self.drop()
        if waiting:
            waiting[1]()
