"""Bringing a folder's old files into the database. Each room's come in one transaction, with a note that they have."""

import logging
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.files.shortage import is_shortage
from bc_server.loading.game_config import digest
from bc_server.rooms.chronicle.run import Chronicle, Companion
from bc_server.rooms.kept.archive import Archive
from bc_server.rooms.kept.ledger import encode
from bc_server.rooms.kept.records import Holder, KeptChronicle, KeptGame, Member, Origin, Pending, Picks, holders_of
from bc_server.rooms.kept.store import Put, Row, SaveError, Shelf
from bc_server.rooms.kept.turns import Opening, SavedGame, read_game
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.rules import FULLEST_PURSE
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_server.storage.database import EVERY_ROOM, Database, reason_for
from bc_server.storage.old_files.formats import OldSave, read_chronicle, read_save
from bc_server.storage.old_files.framing import TooNew
from bc_shared.billing import CHRONICLE

log = logging.getLogger(__name__)

_NAME = re.compile(r"(?:table|room-([a-z0-9_-]+))(?:\..+)?\.(old|previous|chronicle|night|save)")
_OLDEST_FIRST = ("old", "previous", "chronicle", "night", "save")


def import_old_files(folder: Path, database: Database) -> None:
    """They are left where they are. Raises OSError."""
    done, rooms = database.ids(EVERY_ROOM, Shelf.IMPORTS), defaultdict(list)
    for path in sorted(folder.iterdir()):
        if (found := _NAME.fullmatch(path.name)) and path.is_file() and _label(path) not in done:
            rooms[found[1] or ""].append(path)
    for room, paths in rooms.items():
        archive = Archive(database.room(room))
        read = _RoomImport(archive).bring_in(paths)
        notes = [Put(Shelf.IMPORTS, _label(path), b"") for path in read]
        database.write_together({room: archive.ledger.take(), EVERY_ROOM: notes})
        if read:
            log.info("copied into the database, and no longer used: %s", ", ".join(path.name for path in read))


def _label(path: Path) -> str:
    return f"{path.name} {path.stat().st_size}"


class _OneGame:
    """A store that holds only it."""

    def __init__(self, opening: Opening, save: OldSave) -> None:
        self.shelves = {Shelf.OPENINGS: {0: encode(opening)}, Shelf.TURNS: dict(sorted(save.turns.items()))}

    def rows(self, shelf: Shelf, id: str | None = None) -> Iterator[Row]:
        return (Row(id or "", part, body) for part, body in self.shelves[shelf].items())

    def last_part(self, shelf: Shelf, id: str) -> int | None:
        return max(self.shelves[shelf], default=None)


class _RoomImport:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._saves: dict[str, tuple[OldSave, Path, float]] = {}  # by game; a night may be in two files

    def bring_in(self, paths: list[Path]) -> list[Path]:
        """Returns those that need never be looked at again."""
        read, played = [], 0.0
        for path in sorted(paths, key=lambda path: (_OLDEST_FIRST.index(path.suffix[1:]), path.stat().st_mtime)):
            played = max(path.stat().st_mtime, played + 0.001)  # a folder that was copied may have lost its dates
            try:
                self._read(path, played)
            except (SaveError, OSError) as error:
                if is_shortage(error):
                    raise
                self._report(f"The host's file {path.name} cannot be read: {reason_for(error)}.")
                if isinstance(error, TooNew | OSError):
                    continue
            read.append(path)
        for save, path, played in sorted(self._saves.values(), key=lambda found: found[2]):
            try:
                self._add_game(save, played)
            except SaveError as error:
                self._report(f"The host's file {path.name} cannot be read: {error}.")
        self._settle_debts()
        for kept in self._archive.chronicles.values():
            if kept.run.playing and kept.run.playing not in self._archive.games:
                self._report(f"Night {kept.run.night} of the chronicle was lost, and is played again from its start.")
                kept.run.playing = ""
        self._archive.sum_up(played)
        return read

    def _read(self, path: Path, played: float) -> None:
        data = path.read_bytes()
        if ".chronicle" in path.suffixes:
            run, is_damaged = read_chronicle(data)
            self._add_chronicle(run, played)
        else:
            save = read_save(data)
            if (is_damaged := save.is_damaged) and not (save.start and save.turns):
                raise SaveError("it is damaged, or is not a Blood Chalice save")
            if save.start and save.turns and save.start.game not in self._archive.games:
                other = self._saves.get(save.start.game)
                furthest = other[0] if other and max(other[0].turns) > max(save.turns) else save
                self._saves[save.start.game] = furthest, path, played
        if is_damaged:
            self._report(f"The host's file {path.name} is damaged in places. All the rest of it is kept.")

    def _member(self, token_hash: str, name: str, played: float) -> Member:
        members = self._archive.members
        return members.get(token_hash) or members.add(Member(token_hash, name, played, imported=True))

    def _add_chronicle(self, run: Chronicle, played: float) -> KeptChronicle:
        people = [companion for companion in run.companions if not companion.is_bot]
        id_ = "c" + digest((run.seed, run.playing, run.entries, [each.name for each in people]))[:15]
        for companion in people:  # one who had no secret can only be vouched for
            companion.member = companion.member or f"no secret {id_} {companion.name}"
        self._archive.members.introduce([self._member(each.member, each.name, played) for each in people])
        origin = Origin(CHRONICLE, (digest({"base": "classic"}),), None, "")
        picks = Picks(CHRONICLE, "classic", run.bots)
        kept = self._archive.chronicles.get(id_) or KeptChronicle(id_, origin, picks, played, "", "", run)
        self._archive.add(kept)
        return kept

    def _add_game(self, save: OldSave, played: float) -> None:
        """Raises SaveError."""
        assert save.start
        archive, start, bill = self._archive, save.start, save.start.billing
        rows = _OneGame(Opening(start.config, start.seed, bill), save)
        saved = read_game(rows, start.game)
        world = saved.match.world
        seats = self._seats(save, len(world.seats), played)
        map_name, rules = (bill.map, bill.rules) if bill else ("", "classic")
        takes_seed = not (bill and (bill.day or bill.map == CHRONICLE))
        origin = Origin(map_name, (digest({"base": rules}),), start.seed if takes_seed else None, start.signature)
        picks = Picks(map_name, rules, sum(not holder.member for holder in seats), start.turn_timer)
        game = KeptGame(start.game, origin, picks, played, "", "", world.board.legend.title, seats, world.turn)
        game.paused_by, game.pending = save.players.paused_by, Pending(world.turn, halted=tuple(save.halted))
        for shelf, bodies in rows.shelves.items():
            for part, body in bodies.items():
                archive.ledger.put(shelf, game.id, body, part)
        if chronicle := self._chronicle_of(game, saved):
            game.chronicle, chronicle.played = chronicle.id, max(chronicle.played, played)
            chronicle.origin = replace(chronicle.origin, command=start.signature)
            archive.ledger.save(chronicle)
        archive.add(game)
        if world.outcome:
            archive.finish(game, saved)

    def _seats(self, save: OldSave, count: int, played: float) -> list[Holder]:
        players = save.players.seats[:count]
        people = {seat: self._member(p.token_hash, p.name, played) for seat, p in enumerate(players, 1) if p.token_hash}
        for seat, member in people.items():
            for other_seat, other in people.items():
                if other_seat not in players[seat - 1].never_met and seat not in players[other_seat - 1].never_met:
                    self._archive.members.introduce({member: None, other: None})
        return holders_of([Holder(player.name, player.token_hash) for player in players], count)

    def _chronicle_of(self, game: KeptGame, saved: SavedGame) -> KeptChronicle | None:
        """A night's save can outlive the chronicle's record of setting out on it, or the whole chronicle."""
        world, chronicles = saved.match.world, list(self._archive.chronicles.values())[::-1]
        if (tale := getattr(world.rules, "tale", None)) is None:
            return None
        if kept := next((kept for kept in chronicles if kept.run.playing == game.id), None):
            return kept
        kept = next((kept for kept in chronicles if kept.run.seed_of(tale.night) == world.seed), None)
        if kept and (kept.run.night > tale.night or kept.run.playing in self._saves):
            return kept if world.outcome else None
        if kept is None and (tale.is_last or game.id != self._latest_night()) and world.outcome:
            return None
        run = kept.run if kept else Chronicle(world.seed)
        for entry in tale.so_far[len(run.entries) :]:
            run.add(entry)
        for holder, seat in zip(game.seats, world.seats, strict=True):
            _bring_up_to_date(run, holder, seat.loadout, seat.number, game.seats)
        run.road = next((road.id for road in run.roads if road.place.id == tale.place), "")
        run.playing, run.bots = game.id, game.picks.bots
        if kept is None and tale.night > 1:
            self._report(f"The chronicle's file was lost, so it is put together again from night {tale.night}.")
        return kept or self._add_chronicle(run, game.played)

    def _latest_night(self) -> str:
        nights = {
            game: found
            for game, found in self._saves.items()
            if found[0].start and "tale" in found[0].start.config.rules
        }
        return max(nights, key=lambda game: nights[game][2])

    def _settle_debts(self) -> None:
        """The latest file says who is still owed an ending."""
        latest = max(self._saves.values(), key=lambda found: found[2], default=None)
        for game, tokens in latest[0].players.owed.items() if latest else ():
            for member in self._archive.members.all_of(tokens if game in self._archive.games else ()):
                member.unread.append(game)
                self._archive.members.save(member)

    def _report(self, text: str) -> None:
        log.warning("%s", text)
        self._archive.report_damage(text, time.time())


def _bring_up_to_date(run: Chronicle, holder: Holder, loadout: Loadout, seat: int, seats: list[Holder]) -> None:
    """With what they took into the night, paid for as far as that can be told."""
    name = holder.name if holder.member else f"bot {sum(not other.member for other in seats[:seat])}"
    known = (each for each in run.companions if each.member == holder.member and (holder.member or each.name == name))
    if (companion := next(known, None)) is None:
        companion = Companion(name, holder.member, not holder.member, purse=sum(entry.earned for entry in run.entries))
        run.companions.append(companion)
    spent = sum(GIFTS[gift].price for gift in loadout.gifts if gift not in companion.gifts)
    companion.purse = max(0, min(FULLEST_PURSE, companion.purse - spent))
    companion.gifts, companion.has_bought = list(loadout.gifts), True
    companion.bloodline = BLOODLINES.picked_by(seat, loadout.choices)
