"""A room: a lobby, then a game, then the lobby again. Each input returns the effects to carry out."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bc_server.recipes.recipe import Menu
from bc_server.rooms.aftermath import Aftermath
from bc_server.rooms.effects import Effect, Log, Save, Send
from bc_server.rooms.lobby import Picks
from bc_server.rooms.match import Match
from bc_server.rooms.roster import Chair, Guest, Refusal, Roster
from bc_server.rooms.saves import FILE_HEADER, Holder, Holders, Opening, Saved, framed
from bc_server.rooms.sitting import Sitting
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import OrderError
from bc_shared.text import MAX_CHAT

REMOVALS_REMEMBERED = 100


@dataclass(frozen=True)
class HouseRules:
    """How the host wants every room run."""

    menu: Menu
    entropy: Callable[[], int]  # 64 secret bits
    seed: int | None = None
    starts_at: int = 0
    bots: int = 0
    turn_timer: float = 20.0

    def resumes(self, saved: Saved) -> bool:
        return saved.opening.signature == self.menu.signature and self.seed in (None, saved.opening.seed)


class Room:
    def __init__(self, house: HouseRules, now: float, saved: Saved | None = None) -> None:
        self.roster = Roster()
        self.sitting: Sitting | None = None
        self._house = house
        self._picks = Picks.first(house.menu, house.bots)
        self._aftermath: Aftermath | None = None
        self._removed: deque[str] = deque(maxlen=REMOVALS_REMEMBERED)
        self._out: list[Effect] = []
        if saved and saved.match.world.outcome:
            self._aftermath = Aftermath(saved)
        elif saved:
            self.roster.chairs = [Chair(h.name, h.token_hash, bot_plays=not h.token_hash) for h in saved.holders]
            self.sitting = Sitting(saved.opening, saved.match, self.roster, self._out, house.turn_timer, now)
            self.sitting.pacing.paused_by = saved.paused_by

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`. Calling it at any other time does no harm."""
        return self.sitting.wake_at if self.sitting else None

    def join(self, guest: Guest, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        if guest.token_hash in self._removed:
            raise Refusal("removed", "The leader removed you from this table.")
        if not guest.watching:
            self._seat(guest, now)
        self.roster.guests.append(guest)
        self._out.append(Log(f"{guest.name} " + (f"took seat {guest.seat}" if guest.seat else "is watching")))
        if self._aftermath:
            self._out += self._aftermath.catch_up(guest)
        self._announce()
        if self.sitting:
            guest.lingering = False
            self.sitting.welcome(guest)
        return self._settle(now)

    def leave(self, guest: Guest, now: float, *, on_purpose: bool) -> list[Effect]:
        if guest in self.roster.guests:
            self._out.append(Log(f"{guest.name} " + ("left" if on_purpose else "lost their connection")))
            self._part_with(guest, now, bot_plays=on_purpose)
            self._announce()
        return self._settle(now)

    def receive(self, guest: Guest, message: m.ClientMessage, now: float) -> list[Effect]:
        if guest in self.roster.guests:
            try:
                self._handle(guest, message, now)
            except Mistake as mistake:
                turn = message.turn if isinstance(message, m.Play | m.Stand) else None
                self._out.append(Send(guest, m.Error(str(mistake), turn)))
        return self._settle(now)

    def tick(self, now: float) -> list[Effect]:
        return self._settle(now, stir=False)

    def _settle(self, now: float, *, stir: bool = True) -> list[Effect]:
        if self.sitting is None:
            keen = sum(not guest.lingering for guest in self.roster.players())
            if 0 < self._house.starts_at <= keen:
                self._start(now)
        if sitting := self.sitting:
            if stir:
                sitting.stir(now)
            sitting.advance(now)
            if sitting.match.world.outcome:
                self._finish(sitting)
        effects = self._out.copy()
        self._out.clear()
        return effects

    def _handle(self, guest: Guest, message: m.ClientMessage, now: float) -> None:
        match message:
            case m.Say():
                self._say(guest, message)
            case _ if guest.watching:
                raise OrderError("You are only watching.")
            case m.Play() | m.Draft() | m.Stand() | m.Cancel():
                self._game().take(guest, message, now)
            case m.Start():
                self._ask_to_start(guest, now)
            case m.Choose():
                self._insist_on_leader(guest, in_lobby=True)
                self._picks = self._picks.choosing(message.key, message.value, len(self.roster.chairs))
                self._announce()
            case m.Pause():
                self._pause(guest.name if message.on else "", now)
                self._announce()
            case m.Ping():
                if not self._game().match.world.board.glyph(message.at):
                    raise Mistake("That tile is not on the map.")
                self._out.extend(Send(ally, m.Pinged(guest.name, message.at)) for ally in self._allies(guest))
            case m.Remove():
                self._remove(guest, message.seat, now)
            case m.Hello():
                raise Mistake("You have already said hello.")

    def _game(self) -> Sitting:
        if self.sitting is None:
            raise OrderError("No game is being played just now.")
        return self.sitting

    def _pause(self, by: str, now: float) -> None:
        pacing = self._game().pacing
        if by != pacing.paused_by:
            pacing.paused_by = by
            pacing.resume(now)
            self._out.append(Save(framed(self._holders())))

    def _insist_on_leader(self, guest: Guest, *, in_lobby: bool) -> None:
        if in_lobby and self.sitting:
            raise Mistake("The game has already begun.")
        if (leader := self.roster.leader()) and leader is not guest:
            raise Mistake(f"Only the leader, {leader.name}, can do that.")

    def _seat(self, guest: Guest, now: float) -> None:
        roster, sitting = self.roster, self.sitting
        before, returning = self._holders(), roster.held_by(guest)
        chair = returning or self._chair_for_newcomer(guest.name)
        if sitting and not (returning and roster.players()):  # or reconnecting would buy time
            sitting.pacing.resume(now)
        if chair.guest:
            self._out.append(Send(chair.guest, m.Refused("replaced", "Your seat was taken up from elsewhere.")))
            roster.guests.remove(chair.guest)
        roster.sit(guest, chair)
        if sitting and self._holders() != before:
            self._out.append(Save(framed(self._holders())))
        if sitting and guest.seat > len(sitting.match.world.seats):
            sitting.match.add_seat()
            sitting.save_moment()

    def _chair_for_newcomer(self, name: str) -> Chair:
        if self.sitting is None:
            return self.roster.offer_chair(name, [], self._picks.capacity)
        match, scenario = self.sitting.match, self.sitting.match.game.scenario
        capacity = scenario.capacity(match.world.stage) if scenario.takes_latecomers() else 0
        return self.roster.offer_chair(name, match.living(), capacity)

    def _part_with(self, guest: Guest, now: float, *, bot_plays: bool) -> None:
        self.roster.guests.remove(guest)
        if not guest.watching:
            chair = self.roster.chair(guest)
            chair.guest, chair.away_since, chair.dropped = None, now, not bot_plays
            chair.bot_plays |= bot_plays or not chair.token_hash
            if self.sitting is None:
                self.roster.close_ranks()
            elif (rest := self.roster.players()) and all(other.program for other in rest):
                self._pause("", now)  # a program may not know to resume

    def _remove(self, leader: Guest, seat: int, now: float) -> None:
        self._insist_on_leader(leader, in_lobby=False)
        chair = self.roster.chairs[seat - 1] if 0 < seat <= len(self.roster.chairs) else None
        if chair is None or chair.presence == "bot" or seat == leader.seat:
            raise Mistake(f"There is no other player in seat {seat}.")
        if seat < leader.seat:
            raise Mistake(f"You lead only while {chair.name} is away, and cannot remove them.")
        news = f"{leader.name} removed {chair.name}"
        if chair.token_hash:
            self._removed.append(chair.token_hash)
        if chair.guest:
            self._out.append(Send(chair.guest, m.Refused("removed", "The leader removed you from the table.")))
            self._part_with(chair.guest, now, bot_plays=True)
        if self.sitting:
            self.sitting.match.take_back(seat)
            self.roster.hand_to_bot(chair)
            self._out.append(Save(framed(self._holders())))
        self._out.append(Log(news))
        self._tell_all(m.Notice(f"{news}."))
        self._announce()

    def _say(self, guest: Guest, say: m.Say) -> None:
        if len(say.text) > MAX_CHAT:
            raise Mistake(f"That is too long to say: keep it to {MAX_CHAT} characters.")
        if text := say.text.strip():
            name = f"{guest.name} (watching)" if guest.watching else guest.name
            hearers = self._allies(guest) if say.team else self.roster.guests
            self._out.extend(Send(hearer, m.Chat(name, text, say.team)) for hearer in hearers)

    def _allies(self, guest: Guest) -> list[Guest]:
        if self.sitting is None or guest.watching:
            return self.roster.guests
        game = self.sitting.match.game
        return [other for other in self.roster.guests if game.scenario.allied(game.world, other.seat, guest.seat)]

    def _ask_to_start(self, guest: Guest, now: float) -> None:
        if guest.lingering and guest is not self.roster.leader():
            guest.lingering = False
            self._tell_all(m.Notice(f"{guest.name} is ready for a rematch."))
        else:
            self._insist_on_leader(guest, in_lobby=True)
            self._start(now)

    def _start(self, now: float) -> None:
        house, roster = self._house, self.roster
        seed = house.entropy() if house.seed is None else house.seed
        opening = Opening(f"{house.entropy():016x}", self._picks.recipe(seed), seed, house.menu.signature)
        for _ in range(len(roster.chairs), self._picks.party_size(len(roster.chairs))):
            roster.add_chair()
        match = Match.new(opening.recipe, seed, len(roster.chairs))
        self.sitting = Sitting(opening, match, roster, self._out, house.turn_timer, now)
        first_records = framed(opening) + framed(self._holders()) + framed(match.moment())
        self._out.append(Save(FILE_HEADER + first_records, new_file=True))
        self._out.append(Log(f"{opening.recipe.map.name} began, for {len(roster.chairs)}"))
        self._announce()
        for guest in roster.guests:
            guest.lingering = False
            self.sitting.welcome(guest)

    def _finish(self, sitting: Sitting) -> None:
        self._aftermath = Aftermath(Saved(sitting.opening, self._holders().seats, sitting.match), self.roster.chairs)
        self.sitting = None
        world = sitting.match.world
        self._out.append(Log(f"the game ended on turn {world.turn}: {world.outcome}, seed {world.seed}"))
        for guest in self.roster.guests:
            self._out += self._aftermath.ending_for(guest)
        for chair in self.roster.chairs:
            chair.bot_plays, chair.misses = False, 0
        self.roster.close_ranks()
        self._announce()

    def _holders(self) -> Holders:
        return Holders([Holder(chair.name, chair.token_hash) for chair in self.roster.chairs], self._paused_by())

    def _paused_by(self) -> str:
        return self.sitting.pacing.paused_by if self.sitting else ""

    def _tell_all(self, message: m.ServerMessage) -> None:
        self._out.extend(Send(guest, message) for guest in self.roster.guests)

    def _announce(self) -> None:
        roster, leader = self.roster, self.roster.leader()
        lobby = None if self.sitting else self._picks.lobby(len(roster.chairs), self._house.starts_at)
        paused_by = self._paused_by()
        players, watchers = roster.listing(), sum(guest.watching for guest in roster.guests)
        for guest in roster.guests:
            seating = m.Seating(guest.seat, leader.seat if leader else 0, players, watchers, paused_by, lobby)
            self._out.append(Send(guest, m.Table(seating)))
