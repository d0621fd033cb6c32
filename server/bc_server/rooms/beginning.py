"""From the lobby into a game: a new one, a chronicle's next night, or a night that was left unfinished."""

import dataclasses

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.rooms.billing import opening_bill
from bc_server.rooms.chronicle.old_seats import seats_by_name, seats_by_secret
from bc_server.rooms.match import Match
from bc_server.rooms.roster import Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import SavedGame, StartRecord, records
from bc_server.rooms.state import RoomParts
from bc_shared.legend import MAX_SEATS
from bc_shared.messages import Notice
from bc_shared.view import SPECTATOR


def begin_game(parts: RoomParts, now: float, *, on_leaders_word: bool) -> RunningGame:
    settings, choices, roster = parts.settings, parts.choices, parts.roster
    if choices.is_chronicle and (waiting := parts.camp.take_waiting_night()):
        _reseat(parts, waiting[0], on_leaders_word=on_leaders_word)
        return _take_up(parts, *waiting, now)
    seed = settings.entropy() if settings.seed is None else settings.seed
    game = f"{settings.entropy():016x}"
    for _ in range(len(roster.players), choices.party_size(len(roster.players))):
        roster.add_bot()
    if choices.is_chronicle:
        (config, seed, party), bill = parts.camp.set_out(game, seed)
    else:
        source = choices.source(seed)
        config, seed = choices.config_of(source), seed if source.seed is None else source.seed
        bill = opening_bill(source, choices.map, choices.rules, choices.switches)
        party = [Loadout(dict(player.choices)) for player in roster.players]
    start = StartRecord(game, config, seed, settings.menu.signature, choices.timer, bill)
    running = RunningGame(parts, start, Match.new(config, seed, party), now)
    running.begin()
    parts.choices = dataclasses.replace(choices)  # a copy without the lobby's previews, which are most of its size
    return running


def _take_up(parts: RoomParts, night: SavedGame, save: bytes, now: float) -> RunningGame:
    roster, match = parts.roster, night.match
    for seat, player in enumerate(roster.players, 1):
        if player.client:
            player.client.seat = seat
        if seat > len(match.world.seats):
            match.add_seat(parts.camp.latecomers_loadout(player))
    # Under this server's signature, so that the same command resumes it.
    start = replace(night.start, signature=parts.settings.menu.signature, turn_timer=parts.choices.timer)
    _, end_of_start = next(records(save))
    running = RunningGame(parts, start, match, now)
    running.begin(save[end_of_start:])
    return running


def _reseat(parts: RoomParts, night: SavedGame, *, on_leaders_word: bool) -> None:
    """Each has their old seat, or else a bot's or a new one, or else watches. Bots play for the absent."""
    roster = parts.roster
    known = seats_by_secret(night, roster.players)
    if on_leaders_word:
        known |= seats_by_name(night, roster)
    seats = [Player(saved.name, saved.token_hash) for saved in night.players]
    for player, index in known.items():
        seats[index] = player
    for player in (player for player in roster.players if player not in known):
        if bot := next((seat for seat in seats if seat.presence == "bot"), None):
            seats[seats.index(bot)] = player
        elif len(seats) < MAX_SEATS:
            seats.append(player)
        elif client := player.client:
            client.watching, client.seat = True, SPECTATOR
            parts.out.send(client, Notice("Every seat of this night is held for its owner, so you are watching."))
    roster.players = seats
