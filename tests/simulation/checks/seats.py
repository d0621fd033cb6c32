"""A seat belongs to its secret, and changes hands only as docs/table.md says: by the leader's word, or a friend's."""

from bc_shared import messages as m

VOTE_SECONDS = 20


class Seats:
    def __init__(self, scheduler, tally):
        self._scheduler = scheduler
        self._tally = tally
        self._holders = {}  # by game, the hash of each seat's token
        self._freed = set()  # games
        self._running = {}  # by room, its game
        self._vouched = {}  # by room and token, when they last said yes to a claim

    def freed(self):
        """Their old holders get new secrets, and the old ones count again if the freeing is lost."""
        self._freed.update(self._holders)

    def opened(self, room, table):
        self._running[room] = table.start.game if table.running else None
        if table.running:
            self._holders[table.start.game] = [holder.token_hash for holder in table.holders]

    def ended(self, game, tokens):
        self._holders[game] = tokens

    def stepped(self, room, before, after, client, message):
        self.opened(room, after)
        if message == m.Vote(m.SEAT_CLAIM, True) and client.seat:
            self._vouched[room, client.token_hash] = self._scheduler.steady_time
        if not (before.running and before.start is after.start):
            return
        changes = [
            (seat, old, new)
            for seat, (old, new) in enumerate(zip(before.holders, after.holders, strict=False), 1)
            if old.token_hash and old.token_hash != new.token_hash
        ]
        claimants = {new.token_hash for _, old, new in changes if self._was_vouched_for(room, before, old, new)}
        for seat, old, new in changes:
            if message == m.Remove(seat) and self._leads(client, before) and client.seat < seat:
                self._tally.ground["a removal"] += 1
            elif new.token_hash in claimants:
                self._tally.ground["a seat given by vote"] += 1
            elif old.token_hash not in claimants:  # or they have moved to their own
                self._scheduler.fail("seat", f"seat {seat} of {after.start.game} passed from {old} to {new}")

    def seated_tokens(self, computer):
        game = self._running.get(computer.person.room)
        return computer.tokens.intersection(self._holders[game]) if game else set()

    def shown(self, tap):
        holders, who, seat = self._holders[tap.game], tap.person.label, tap.view.seat
        token = holders[seat - 1] if seat else None
        if token is not None and token not in tap.computer.tokens:
            self._scheduler.fail("seat", f"{who} was shown seat {seat} of {tap.game}, and has no secret of it")
        came_back_for = tap.came_with.intersection(holders) if self._running[tap.person.room] == tap.game else ()
        if came_back_for and token not in came_back_for and tap.game not in self._freed:
            self._scheduler.fail("seat", f"{who} holds a seat in {tap.game}, and was given seat {seat} instead")

    def refused(self, tap, refusal):
        if refusal.code == "full" and tap.came_with & self.seated_tokens(tap.computer):
            self._scheduler.fail("seat", f"{tap.person.label} holds a seat, and was told: {refusal.message}")

    def gave_up(self, person, refusal):
        if refusal.code not in ("removed", "full"):
            self._scheduler.fail("seat", f"{person.label} was turned away for good: {refusal}")

    def _leads(self, client, table):
        return client.token_hash == next(holder.token_hash for holder in table.holders if holder.present)

    def _was_vouched_for(self, room, table, old, new):
        since = self._scheduler.steady_time - VOTE_SECONDS - 1
        friends = {holder.token_hash for holder in table.holders} - {old.token_hash, new.token_hash}
        has_a_yes = any(self._vouched.get((room, friend), since) > since for friend in friends)
        return bool(new.token_hash) and not old.present and has_a_yes
