"""From a game back to the lobby, because it is over or is to wait; and giving members their endings."""

from collections.abc import Iterable

from bc_server.rooms.kept.records import KeptEnding, KeptGame, Member
from bc_server.rooms.kept.store import SaveError
from bc_server.rooms.lobby import absent
from bc_server.rooms.lobby.in_lobby import InLobby
from bc_server.rooms.play.pacing import GRACE
from bc_server.rooms.play.running_game import RunningGame
from bc_server.rooms.table.board import Board
from bc_server.rooms.table.effects import SendReplay
from bc_server.rooms.table.roster import Client, Player
from bc_server.rooms.table.state import RoomParts
from bc_shared import messages as m
from bc_shared.errors import Mistake
from bc_shared.results import Result
from bc_shared.view import SPECTATOR, Ending


def finish(parts: RoomParts, running: RunningGame) -> tuple[InLobby, Ending]:
    kept, world, players = running.kept, running.match.world, parts.roster.players
    running.saver.played_now()
    tries = tuple(player.member.tries.get(running.day, 0) if player.member else 0 for player in players)
    last = parts.archive.finish(kept, running.saved, tries if running.day else ())
    seed = "" if last.ending.billing and last.ending.billing.goes_on else f", seed {last.ending.seed}"
    parts.out.log(f"the game ended on turn {world.turn}: {world.outcome}{seed}")
    for player in players:
        if player.member and _may_have_missed_it(player, player.member):
            player.member.unread.append(kept.id)
            parts.members.save(player.member)
    parts.archive.thin_out()
    for client in parts.roster.clients:
        played = [Result.of(kept.id, kept.title, last.views[client.seat], last.ending, kept.played)]
        _send_ending(parts, client, kept, last)
        send_past(parts, client, played if client.seat else ())
    lobby = _enter_lobby(parts, kept, [p for p in players if p.client or _is_expected(p, parts.now)])
    absent.gather(parts, (player.member for player in players if player.member and not player.bot_plays))
    lobby.at_ending.update(player.member for player in parts.roster.players if player.member)
    return lobby, last.ending


def put_aside(parts: RoomParts, running: RunningGame) -> InLobby:
    """It waits under Continue, with every plan as it stands."""
    running.saver.plans()
    players = parts.roster.players
    parts.out.log(f"{running.kept.title} waits at turn {running.kept.turn}")
    lobby = _enter_lobby(parts, None, [player for player in players if player.client])
    if running.is_put_aside:
        lobby.undecided.update(parts.roster.present())
        parts.pick(parts.archive.whole(running.kept))
    else:
        dropped = (player for player in players if _is_expected(player, parts.now))
        lobby.expected = {player.member: player.away_since + GRACE for player in dropped if player.member}
        parts.restore(None)
    return lobby


def catch_up(parts: RoomParts, client: Client) -> bool:
    """Send the ending and the replay of each game that they have not moved on from. Says whether there was one."""
    games, member, named = parts.archive.games, client.member, parts.archive.games.get(client.hello.game)
    if named and _would_spoil(parts, named, member):
        named = None
    if member and named:  # their client has been shown everything before that game
        member.unread = [game for game in member.unread if game in games and games[game].played > named.played]
        member.unread[:0] = [named.id] if named.result and not client.program else []
    return send_endings(parts, client, [*([named.id] if named else []), *(member.unread if member else ())])


def send_endings(parts: RoomParts, client: Client, ids: Iterable[str]) -> bool:
    games, member = parts.archive.games, client.member
    missed = [games[id_] for id_ in dict.fromkeys(ids) if id_ in games and games[id_].result]
    for game in missed:
        client.endings.add(game.id)
        try:
            last = parts.archive.ending_of(game)
        except SaveError as error:
            parts.out.send(client, m.Notice(f"The ending of {game.title} cannot be opened: {error}."))
            continue
        seats = (seat for seat, holder in enumerate(game.seats, 1) if member and holder.member in member.ids)
        parts.out.send(client, m.Terrain(game.id, last.legend))
        parts.out.send(client, m.Whole(last.views[next(seats, SPECTATOR)]))
        _send_ending(parts, client, game, last)
    if client.program:
        move_on(parts, client)
    return bool(missed)


def _would_spoil(parts: RoomParts, game: KeptGame, member: Member | None) -> bool:
    if not game.is_daily or member in parts.archive.people(game):
        return False
    board = Board(parts)
    return board.is_todays(game) and not board.has_played(member)


def move_on(parts: RoomParts, client: Client) -> None:
    """From the endings that they have been sent. Another game may end while they are at a side table."""
    if member := client.member:
        member.unread = [game for game in member.unread if game in parts.archive.games and game not in client.endings]
        parts.members.save(member)


def send_past(parts: RoomParts, client: Client, latest: Iterable[Result] = ()) -> None:
    """`latest` has yet to reach the store."""
    if client.member and m.PAST in client.hello.features:
        games = (
            m.PastGame(game.id, int(game.played), game.title, game.result, tuple(each.name for each in game.seats))
            for game in parts.archive.finished_by(client.member)
        )
        parts.out.send(client, m.Past((*parts.members.results_of(client.member), *latest), tuple(games)))


def recall(parts: RoomParts, client: Client, game: str) -> None:
    if not (client.member and any(kept.id == game for kept in parts.archive.finished_by(client.member))):
        raise Mistake("The table has no replay of that game for you.")
    parts.out.append(SendReplay(client, game))


def _may_have_missed_it(player: Player, member: Member) -> bool:
    """A person's link may be dead though it looks alive. A program that wants an ending again can name its game."""
    if player.client:
        return not player.client.program
    return player.dropped or not member.program


def _is_expected(player: Player, now: float) -> bool:
    is_a_person = player.member is not None and not player.member.program
    return is_a_person and not player.client and player.dropped and now < player.away_since + GRACE


def _send_ending(parts: RoomParts, client: Client, game: KeptGame, last: KeptEnding) -> None:
    client.view = None
    client.endings.add(game.id)
    parts.out.send(client, m.Over(last.ending))
    parts.out.append(SendReplay(client, game.id))


def _enter_lobby(parts: RoomParts, last_game: KeptGame | None, staying: list[Player]) -> InLobby:
    """Those who played go on in the order of their seats, ahead of everyone else."""
    played = [player.member for player in parts.roster.players if player.member]
    parts.state = lobby = InLobby(parts, last_game)
    parts.roster.reseat(staying)
    for player in staying:
        player.bot_plays, player.misses, player.plan, player.draft = False, 0, None, ()
    if staying:
        parts.put_first(played)
    return lobby
