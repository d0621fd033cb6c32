"""Nothing is lost beyond what docs/hosting.md allows.

A kill loses nothing, and a power cut under a second. Either loses what a full disk had refused.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from bc_shared.billing import CHRONICLE
from bc_shared.legend import MAX_SEATS
from tests.simulation.tables import Moment

ANYTHING = "anything"  # what follows --new
GAMES_KEPT = 2
FLUSHED_WITHIN = 1.0
BACKLOG_WITHIN = 1.0  # of there being room again


@dataclass
class Entry:
    value: object
    promised_at: float | None = None
    is_saved: bool = True


class History(list):
    """The values that one saved thing has had. A room must reopen with the last that was promised, or a later one."""

    def __init__(self):
        super().__init__([Entry(None, -inf)])

    def add(self, value):
        if self[-1].value != value:
            self.append(Entry(value))

    def since_last_promise(self):
        return self[max(index for index, entry in enumerate(self) if entry.promised_at is not None) :]

    def go_back_to(self, value):
        """Says whether that is allowed. Of equal values it takes the latest, since nothing shows more to be lost."""
        allowed = self.since_last_promise()
        for index, entry in reversed(list(enumerate(allowed))):
            if entry.value in (value, ANYTHING):
                del self[len(self) - len(allowed) + index + 1 :]
                entry.value = value
                return True
        return False


def _games_in(entries):
    return list({entry.value.game: None for entry in entries if isinstance(entry.value, Moment)})


def _is_a_night(start):
    return start.billing.map == CHRONICLE


def _besides_turns(table):
    for seat in range(1, MAX_SEATS + 1):
        is_held = table.running and seat <= len(table.holders) and table.holders[seat - 1].token_hash
        yield f"seat {seat}", (table.start.game, is_held[:8]) if is_held else None
    run = table.chronicle
    # If setting out is lost it is done again, perhaps without the last second's wishes.
    at_camp = run.members if run and not run.playing else ()
    members = [(each.name, tuple(each.gifts), each.purse, each.wish, each.vote) for each in at_camp]
    yield "the chronicle", run and (run.seed, f"night {run.night}", run.playing, members)


class Losses:
    def __init__(self, scheduler, tally):
        self.seats_are_freed = False
        self._tally = tally
        self._starts = {}  # by game
        self._excused = set()  # games whose endings have been set aside, or may have been lost
        self._scheduler = scheduler
        self._histories = defaultdict(History)  # by room, and what it is of
        self._trouble_began, self._trouble_ends = inf, inf

    @property
    def disk_is_in_trouble(self):
        return self._trouble_began < inf and self._scheduler.steady_time < self._trouble_ends

    def write_refused(self):
        if not self.disk_is_in_trouble:
            self._trouble_began = self._scheduler.steady_time
        self._trouble_ends = inf

    def room_made(self):
        self._trouble_ends = min(self._trouble_ends, self._scheduler.steady_time + BACKLOG_WITHIN)

    def all_is_written(self):
        self._trouble_began = inf

    def server_ended(self):
        for entry in self._promised_since(self._trouble_began if self.disk_is_in_trouble else inf):
            entry.promised_at = None
        self._trouble_began = inf
        for entry in self._promised_since(self._scheduler.steady_time - FLUSHED_WITHIN):
            entry.promised_at = inf  # nothing is flushed while no server runs

    def server_started(self):
        for entry in self._promised_since(inf):
            entry.promised_at = self._scheduler.steady_time

    def power_cut(self):
        for entry in self._promised_since(inf):
            entry.promised_at = None
        for history in (history for (_, what), history in self._histories.items() if what == "the game"):
            self._excused.update(_games_in(history.since_last_promise()[1:]))
            if len(_games_in(history.since_last_promise())) > GAMES_KEPT:
                history.add(None)  # it had made way for later games, and those are what may be lost

    def set_aside(self, *, chronicles_too):
        self._excused.update(self._starts)
        for (room, what), history in list(self._histories.items()):
            if what == "the game" and not chronicles_too:
                self._note_night_left(room, history)
            if what == "the night left" and chronicles_too:
                del self._histories[room, what]
            elif what != "the night left" and (what != "the chronicle" or chronicles_too):
                history.add(ANYTHING)

    def replay_sent(self, room, game, replay):
        if not replay and game in _games_in(self._histories[room, "the game"])[-GAMES_KEPT:]:
            self._scheduler.fail("loss", f"{game} has no replay")

    def let_in_without_an_ending(self, person, game):
        """Whoever was cut off before one gets it, until the next game is over too."""
        history = self._histories[person.room, "the game"]
        moments = [entry.value for entry in history if isinstance(entry.value, Moment)]
        endings = [moment.game for moment in moments if moment.outcome]
        if endings[-1:] == [game] and game not in self._excused:
            self._scheduler.fail("loss", f"{person.label} was cut off before the ending of {game}, and never got it")

    def shown(self, room, moment):
        for entry in reversed(self._histories[room, "the game"]):
            if entry.value is moment or entry.value == moment:
                self._promise(entry)
                return

    def vacated(self, room, seat):
        """That is saved by itself, even if the same input goes on to seat someone else there."""
        self._histories[room, f"seat {seat}"].add(None)

    def stepped(self, room, before, after, moments):
        if after.running and not before.running:
            self._allow_night_as_it_was_left(room, after.start.game)
        for moment in moments:
            self._histories[room, "the game"].add(moment)
        for what, value in _besides_turns(after):
            self._histories[room, what].add(value)
        process = self._scheduler.process
        self._scheduler.after_event.append(lambda: process.alive and self._promise_besides_turns(room, after))
        if after.running and not before.running:
            self._starts[after.start.game] = after.start
            if _is_a_night(after.start):
                self._check_night_left(room, after.start, moments[0])
        if before.running and not after.running and _is_a_night(after.start):
            night = int(after.start.billing.variations[0].removeprefix("night="))
            if not after.chronicle or len(after.chronicle.entries) != night:
                self._scheduler.fail("loss", f"night {night} was played out, and its chronicle does not end with it")

    def opened(self, room, table, moment):
        for what, value in (("the game", moment), *_besides_turns(table)):
            history = self._histories[room, what]
            if self.seats_are_freed and what.startswith("seat"):
                history.append(Entry(None, is_saved=False))  # the flag holds for one run
            elif not history.go_back_to(value):
                lost = history.since_last_promise()[0].value
                self._scheduler.fail("loss", f"in room {room!r}, {what} had reached {lost}, and is now {value}")

    def _note_night_left(self, room, history):
        last = history.since_last_promise()[0].value
        if isinstance(last, Moment) and not last.outcome and _is_a_night(self._starts[last.game]):
            self._histories[room, "the night left"] = left = History()
            left += history[1:]

    def _allow_night_as_it_was_left(self, room, game):
        """If the server dies while taking a night up, it resumes with its old seats."""
        left = self._histories.get((room, "the night left"), History()).since_last_promise()
        if game in _games_in(left):
            for entry in left:
                self._histories[room, "the game"].add(entry.value)
            for seat in range(1, MAX_SEATS + 1):
                self._histories[room, f"seat {seat}"].add(ANYTHING)

    def _check_night_left(self, room, start, moment):
        """It waits at its turn."""
        left = self._histories.pop((room, "the night left"), History()).since_last_promise()[0].value
        if isinstance(left, Moment) and self._starts[left.game].seed == start.seed:
            self._tally.ground["a night taken up again"] += 1
            if moment.game != left.game or moment.turn < left.turn:
                self._scheduler.fail("loss", f"a night was left at {left}, and goes on from {moment}")

    def _promise_besides_turns(self, room, table):
        """By now the room's effects have been carried out, and so the table has been told."""
        for what, _ in _besides_turns(table):
            self._promise(self._histories[room, what][-1])

    def _promise(self, entry):
        if entry.promised_at is None and entry.is_saved:
            entry.promised_at = self._scheduler.steady_time

    def _promised_since(self, time):
        entries = (entry for history in self._histories.values() for entry in history)
        return [entry for entry in entries if entry.promised_at is not None and entry.promised_at >= time]
