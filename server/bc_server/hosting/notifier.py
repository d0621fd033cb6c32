"""Sending alerts to the group's own channel. A thread does it, so a service that fails or hangs holds up nobody."""

import logging
import threading
from collections import deque

from bc_server.logs import ONCE
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

MOST_WAITING = 100  # beyond these the oldest are dropped, since they are out of date
TITLE = "Blood Chalice"


class Notifier:
    """The address is a secret, so it is in no error and no line of the log."""

    def __init__(self, url: str) -> None:
        """Raises Mistake."""
        try:
            import apprise
        except ModuleNotFoundError:
            raise Mistake('--notify needs the notify extra. In the checkout: pip install ".[notify]"') from None
        for library in ("apprise", "urllib3"):
            logging.getLogger(library).setLevel(logging.CRITICAL + 1)
        self._channel = apprise.Apprise()
        if not self._channel.add(url.strip()):
            raise Mistake("--notify: that is no address that Apprise knows. One looks like discord://ID/TOKEN.")
        self._waiting: deque[str] = deque(maxlen=MOST_WAITING)
        self._changed = threading.Condition()
        self._is_sending = False
        threading.Thread(target=self._keep_sending, daemon=True).start()

    def send(self, line: str) -> None:
        with self._changed:
            self._waiting.append(line)
            self._changed.notify_all()

    def finish(self, seconds: float) -> None:
        """Wait at most that long for what is left to be sent."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._waiting or self._is_sending), seconds)

    def _keep_sending(self) -> None:
        while True:
            with self._changed:
                self._is_sending = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._waiting)
                line, self._is_sending = self._waiting.popleft(), True
            if not self._channel.notify(line, TITLE, body_format="text"):
                log.warning("an alert could not be sent to the --notify address", extra=ONCE)
