"""From the lobby into a game: a new one, a chronicle's next night, or a night that was left unfinished."""

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.rooms.billing import opening_bill
from bc_server.rooms.match import Match
from bc_server.rooms.roster import Player
from bc_server.rooms.running_game import RunningGame
from bc_server.rooms.save_records import SavedGame, StartRecord, records
from bc_server.rooms.state import RoomParts
from bc_shared.legend import MAX_SEATS


def begin_game(parts: RoomParts, now: float) -> RunningGame:
    settings, choices, roster = parts.settings, parts.choices, parts.roster
    if choices.is_chronicle and (waiting := parts.camp.take_waiting_night()):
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
    return running


def _take_up(parts: RoomParts, night: SavedGame, save: bytes, now: float) -> RunningGame:
    roster, match = parts.roster, night.match
    roster.players = _reseated(night, roster.players)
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


def _reseated(night: SavedGame, here: list[Player]) -> list[Player]:
    """Each has their old seat, or else a bot's, a new one or an absent friend's. Bots play for the absent."""
    seats = [Player(saved.name, saved.token_hash) for saved in night.players]
    strangers = []
    for player in here:
        empty = [seat for seat in seats if seat.client is None]
        theirs = [seat for seat in empty if seat.token_hash and seat.token_hash == player.token_hash]
        theirs += [seat for seat in empty if seat.name == player.name]
        if theirs:
            seats[seats.index(theirs[0])] = player
        else:
            strangers.append(player)
    for player in strangers:
        bots = [seat for seat in seats if seat.presence == "bot"]
        if not bots and len(seats) < MAX_SEATS:
            seats.append(player)
        else:
            seats[seats.index(next(iter(bots), None) or next(seat for seat in seats if not seat.client))] = player
    return seats
