"""The one clock and the one queue of events that every simulated process shares."""

import heapq
from itertools import count

EVENT_SECONDS = 20e-6
MOST_EVENTS_A_SECOND = 30_000  # of a possible 50,000


class Failure(Exception):
    """A promise was broken. `check` names which."""

    def __init__(self, check, text):
        super().__init__(f"{check}: {text}")
        self.check = check


class Event:
    """It also serves as asyncio's handle for a callback or a timer."""

    __slots__ = ("_when", "args", "callback", "context", "process")

    def __init__(self, when, callback, args, process, context):
        self._when, self.callback, self.args, self.process, self.context = when, callback, args, process, context

    def when(self):
        return self._when

    def cancel(self):
        self.callback = self.args = None

    def cancelled(self):
        return self.callback is None


class Scheduler:
    def __init__(self):
        self.now = 0.0
        self.process = None  # the one that is running
        self.failure = None
        self.after_event = []  # each is called once, when the present event is over
        self._stalled = 0.0
        self._queue = []
        self._order = count()
        self._second, self._events = 0, 0

    @property
    def steady_time(self):
        """Leaves out the time for which slow work kept the server from doing anything else."""
        return self.now - self._stalled

    def stall(self, seconds):
        self.now += seconds
        self._stalled += seconds

    def at(self, when, callback, *args, process=None, context=None):
        event = Event(when, callback, args, process, context)
        self.queue(event, when)
        return event

    def after(self, seconds, callback, *args):
        return self.at(self.now + seconds, callback, *args)

    def queue(self, event, when):
        heapq.heappush(self._queue, (max(when, self.now), next(self._order), event))

    def take_due(self, process):
        """Out of the queue, and in order."""

        def is_due(event):
            return event.process is process and event.when() <= self.now

        due = sorted(entry for entry in self._queue if is_due(entry[2]))
        self._queue = sorted(entry for entry in self._queue if not is_due(entry[2]))
        return [event for _, _, event in due if event.callback]

    def fail(self, check, text):
        """Not raised here, where the code under test might catch it."""
        self.failure = self.failure or Failure(check, text)

    def run(self, seconds, until=lambda: False):
        """Says whether `until` came true in that time. Raises Failure."""
        end = self.now + seconds
        while not until():
            if not self._queue or self._queue[0][0] > end:
                self.now = max(self.now, end)
                return False
            when, _, event = heapq.heappop(self._queue)
            if event.callback:
                self.now = max(self.now + EVENT_SECONDS, when)
                self._run_event(event)
        return True

    def _run_event(self, event):
        if event.process:
            event.process.run(event)
        else:
            event.callback(*event.args)
        while self.after_event:
            self.after_event.pop(0)()
        self._events = self._events + 1 if int(self.now) == self._second else 0
        self._second = int(self.now)
        if self._events > MOST_EVENTS_A_SECOND:
            self.fail("stuck", f"something spins without ever waiting, such as {event.callback}")
        if self.failure:
            raise self.failure
