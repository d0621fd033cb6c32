"""Calling a player back when the table is waiting for them alone."""

from collections.abc import Callable

from bc_client import clock
from bc_client.session import Session

QUIET_SECONDS = 10.0  # someone who has touched a key since then is looking already
CALL = "The table is waiting for you"


def waits_for_you_alone(session: Session) -> bool:
    seating = session.seating
    has_company = sum(player.presence != "bot" for player in seating.players) > 1
    return has_company and not seating.paused_by and [player.seat for player in session.holdouts()] == [seating.you]


class Attention:
    """It rings at most once for each turn, and each camp."""

    def __init__(
        self, session: Session, ring: Callable[[], None], later: Callable[[float, Callable[[], None]], object]
    ) -> None:
        self._session = session
        self._ring = ring
        self._later = later
        self._touched = clock.now()
        self._rung_for: object = None
        self._is_set = False

    def touched(self) -> None:
        self._touched = clock.now()

    def check(self) -> None:
        session = self._session
        wait = (
            session.seating.lobby.title if session.seating.lobby else session.view and (session.game, session.view.turn)
        )
        if self._is_set or wait == self._rung_for or not waits_for_you_alone(session):
            return
        if (left := self._touched + QUIET_SECONDS - clock.now()) > 0:
            self._is_set = True
            self._later(left, self._check_again)
        else:
            self._rung_for = wait
            self._ring()

    def _check_again(self) -> None:
        self._is_set = False
        self.check()
