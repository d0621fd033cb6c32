"""A room: a lobby, then a game, then the lobby again. Each input returns the effects to carry out."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bc_server.loading.game_config import Menu
from bc_server.rooms.choices import GameChoices
from bc_server.rooms.effects import Effect, Log, Save, Send
from bc_server.rooms.finished_game import FinishedGame
from bc_server.rooms.match import Match
from bc_server.rooms.roster import Client, Player, Refusal, Roster
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import FILE_HEADER, PlayersRecord, SavedGame, SavedPlayer, StartRecord, framed
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.orders import OrderError
from bc_shared.text import MAX_CHAT

REMOVALS_REMEMBERED = 100


@dataclass(frozen=True)
class RoomSettings:
    """How the host wants every room run."""

    menu: Menu
    entropy: Callable[[], int]  # 64 secret bits
    seed: int | None = None
    starts_at: int = 0
    bots: int = 0
    turn_timer: float = 20.0

    def resumes(self, saved: SavedGame) -> bool:
        return saved.start.signature == self.menu.signature and self.seed in (None, saved.start.seed)


class Room:
    def __init__(self, settings: RoomSettings, now: float, saved: SavedGame | None = None) -> None:
        self.roster = Roster()
        self.running: RunningGame | None = None
        self._house = settings
        self._choices = GameChoices.first(settings.menu, settings.bots)
        self._aftermath: FinishedGame | None = None
        self._removed: deque[str] = deque(maxlen=REMOVALS_REMEMBERED)
        self._out: list[Effect] = []
        if saved and saved.match.world.outcome:
            self._aftermath = FinishedGame(saved)
        elif saved:
            self.roster.players = [Player(h.name, h.token_hash, bot_plays=not h.token_hash) for h in saved.players]
            self.running = RunningGame(saved.start, saved.match, self.roster, self._out, settings.turn_timer, now)
            self.running.pacing.paused_by = saved.paused_by

    @property
    def wake_at(self) -> float | None:
        """When to call `tick`. Calling it at any other time does no harm."""
        return self.running.wake_at if self.running else None

    def join(self, client: Client, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        if client.token_hash in self._removed:
            raise Refusal("removed", "The leader removed you from this table.")
        if not client.watching:
            self._seat(client, now)
        self.roster.clients.append(client)
        self._out.append(Log(f"{client.name} " + (f"took seat {client.seat}" if client.seat else "is watching")))
        if self._aftermath:
            self._out += self._aftermath.catch_up(client)
        self._announce()
        if self.running:
            client.lingering = False
            self.running.welcome(client)
        return self._settle(now)

    def leave(self, client: Client, now: float, *, on_purpose: bool) -> list[Effect]:
        if client in self.roster.clients:
            self._out.append(Log(f"{client.name} " + ("left" if on_purpose else "lost their connection")))
            self._part_with(client, now, bot_plays=on_purpose)
            self._announce()
        return self._settle(now)

    def receive(self, client: Client, message: m.ClientMessage, now: float) -> list[Effect]:
        if client in self.roster.clients:
            try:
                self._handle(client, message, now)
            except Mistake as mistake:
                turn = message.turn if isinstance(message, m.Play | m.Stand) else None
                self._out.append(Send(client, m.Error(str(mistake), turn)))
        return self._settle(now)

    def tick(self, now: float) -> list[Effect]:
        return self._settle(now, schedule_status=False)

    def _settle(self, now: float, *, schedule_status: bool = True) -> list[Effect]:
        if self.running is None:
            keen = sum(not client.lingering for client in self.roster.seated())
            if 0 < self._house.starts_at <= keen:
                self._start(now)
        if running := self.running:
            if schedule_status:
                running.schedule_status(now)
            running.advance(now)
            if running.match.world.outcome:
                self._finish(running)
        effects = self._out.copy()
        self._out.clear()
        return effects

    def _handle(self, client: Client, message: m.ClientMessage, now: float) -> None:
        match message:
            case m.Say():
                self._say(client, message)
            case _ if client.watching:
                raise OrderError("You are only watching.")
            case m.Play() | m.Draft() | m.Stand() | m.Cancel():
                self._game().take(client, message, now)
            case m.Start():
                self._ask_to_start(client, now)
            case m.Choose():
                self._insist_on_leader(client, in_lobby=True)
                self._choices = self._choices.choosing(message.key, message.value, len(self.roster.players))
                self._announce()
            case m.Pause():
                self._pause(client.name if message.on else "", now)
                self._announce()
            case m.Ping():
                if not self._game().match.world.board.glyph(message.at):
                    raise Mistake("That tile is not on the map.")
                self._out.extend(Send(ally, m.Pinged(client.name, message.at)) for ally in self._allies(client))
            case m.Remove():
                self._remove(client, message.seat, now)
            case m.Hello():
                raise Mistake("You have already said hello.")

    def _game(self) -> RunningGame:
        if self.running is None:
            raise OrderError("No game is being played just now.")
        return self.running

    def _pause(self, by: str, now: float) -> None:
        pacing = self._game().pacing
        if by != pacing.paused_by:
            pacing.paused_by = by
            pacing.resume(now)
            self._out.append(Save(framed(self._holders())))

    def _insist_on_leader(self, client: Client, *, in_lobby: bool) -> None:
        if in_lobby and self.running:
            raise Mistake("The game has already begun.")
        if (leader := self.roster.leader()) and leader is not client:
            raise Mistake(f"Only the leader, {leader.name}, can do that.")

    def _seat(self, client: Client, now: float) -> None:
        roster, running = self.roster, self.running
        before, returning = self._holders(), roster.held_by(client)
        player = returning or self._chair_for_newcomer(client.name)
        if running and not (returning and roster.seated()):  # or reconnecting would buy time
            running.pacing.resume(now)
        if player.client:
            self._out.append(Send(player.client, m.Refused("replaced", "Your seat was taken up from elsewhere.")))
            roster.clients.remove(player.client)
        roster.sit(client, player)
        if running and self._holders() != before:
            self._out.append(Save(framed(self._holders())))
        if running and client.seat > len(running.match.world.seats):
            running.match.add_seat()
            running.save_turn()

    def _chair_for_newcomer(self, name: str) -> Player:
        if self.running is None:
            return self.roster.offer_seat(name, [], self._choices.capacity)
        match, scenario = self.running.match, self.running.match.game.scenario
        capacity = scenario.capacity(match.world.stage) if scenario.takes_latecomers() else 0
        return self.roster.offer_seat(name, match.living(), capacity)

    def _part_with(self, client: Client, now: float, *, bot_plays: bool) -> None:
        self.roster.clients.remove(client)
        if not client.watching:
            player = self.roster.player(client)
            player.client, player.away_since, player.dropped = None, now, not bot_plays
            player.bot_plays |= bot_plays or not player.token_hash
            if self.running is None:
                self.roster.close_ranks()
            elif (rest := self.roster.seated()) and all(other.program for other in rest):
                self._pause("", now)  # a program may not know to resume

    def _remove(self, leader: Client, seat: int, now: float) -> None:
        self._insist_on_leader(leader, in_lobby=False)
        player = self.roster.players[seat - 1] if 0 < seat <= len(self.roster.players) else None
        if player is None or player.presence == "bot" or seat == leader.seat:
            raise Mistake(f"There is no other player in seat {seat}.")
        if seat < leader.seat:
            raise Mistake(f"You lead only while {player.name} is away, and cannot remove them.")
        news = f"{leader.name} removed {player.name}"
        if player.token_hash:
            self._removed.append(player.token_hash)
        if player.client:
            self._out.append(Send(player.client, m.Refused("removed", "The leader removed you from the table.")))
            self._part_with(player.client, now, bot_plays=True)
        if self.running:
            self.running.match.take_back(seat)
            self.roster.hand_to_bot(player)
            self._out.append(Save(framed(self._holders())))
        self._out.append(Log(news))
        self._tell_all(m.Notice(f"{news}."))
        self._announce()

    def _say(self, client: Client, say: m.Say) -> None:
        if len(say.text) > MAX_CHAT:
            raise Mistake(f"That is too long to say: keep it to {MAX_CHAT} characters.")
        if text := say.text.strip():
            name = f"{client.name} (watching)" if client.watching else client.name
            hearers = self._allies(client) if say.team else self.roster.clients
            self._out.extend(Send(hearer, m.Chat(name, text, say.team)) for hearer in hearers)

    def _allies(self, client: Client) -> list[Client]:
        if self.running is None or client.watching:
            return self.roster.clients
        game = self.running.match.game
        return [other for other in self.roster.clients if game.scenario.allied(game.world, other.seat, client.seat)]

    def _ask_to_start(self, client: Client, now: float) -> None:
        if client.lingering and client is not self.roster.leader():
            client.lingering = False
            self._tell_all(m.Notice(f"{client.name} is ready for a rematch."))
        else:
            self._insist_on_leader(client, in_lobby=True)
            self._start(now)

    def _start(self, now: float) -> None:
        settings, roster = self._house, self.roster
        seed = settings.entropy() if settings.seed is None else settings.seed
        start = StartRecord(f"{settings.entropy():016x}", self._choices.config(seed), seed, settings.menu.signature)
        for _ in range(len(roster.players), self._choices.party_size(len(roster.players))):
            roster.add_bot()
        match = Match.new(start.config, seed, len(roster.players))
        self.running = RunningGame(start, match, roster, self._out, settings.turn_timer, now)
        first_records = framed(start) + framed(self._holders()) + framed(match.turn_record())
        self._out.append(Save(FILE_HEADER + first_records, new_file=True))
        self._out.append(Log(f"{start.config.map.name} began, for {len(roster.players)}"))
        self._announce()
        for client in roster.clients:
            client.lingering = False
            self.running.welcome(client)

    def _finish(self, running: RunningGame) -> None:
        self._aftermath = FinishedGame(
            SavedGame(running.start, self._holders().seats, running.match), self.roster.players
        )
        self.running = None
        world = running.match.world
        self._out.append(Log(f"the game ended on turn {world.turn}: {world.outcome}, seed {world.seed}"))
        for client in self.roster.clients:
            self._out += self._aftermath.ending_for(client)
        for player in self.roster.players:
            player.bot_plays, player.misses = False, 0
        self.roster.close_ranks()
        self._announce()

    def _holders(self) -> PlayersRecord:
        return PlayersRecord(
            [SavedPlayer(player.name, player.token_hash) for player in self.roster.players], self._paused_by()
        )

    def _paused_by(self) -> str:
        return self.running.pacing.paused_by if self.running else ""

    def _tell_all(self, message: m.ServerMessage) -> None:
        self._out.extend(Send(client, message) for client in self.roster.clients)

    def _announce(self) -> None:
        roster, leader = self.roster, self.roster.leader()
        lobby = None if self.running else self._choices.lobby(len(roster.players), self._house.starts_at)
        paused_by = self._paused_by()
        listing, watchers = roster.listing(), sum(client.watching for client in roster.clients)
        for client in roster.clients:
            seating = m.Seating(client.seat, leader.seat if leader else 0, listing, watchers, paused_by, lobby)
            self._out.append(Send(client, m.Table(seating)))
