"""A table's chronicle, from one night to the next: its lobby, its ballots, and when it is saved."""

from collections.abc import Mapping

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.loading.game_config import MapSource
from bc_server.rooms.chronicle import pages
from bc_server.rooms.chronicle.old_seats import seats_by_name
from bc_server.rooms.chronicle.records import Shelf, framed
from bc_server.rooms.chronicle.run import Chronicle, Member, Night
from bc_server.rooms.effects import Outbox, SaveChronicle
from bc_server.rooms.previews import PREVIEW_SEED, preview
from bc_server.rooms.roster import Player, Roster
from bc_server.rooms.save_records import SavedGame, read_save
from bc_server.scenarios.chronicle.places import Road
from bc_server.scenarios.chronicle.rules import NIGHTS
from bc_server.scenarios.curfew.rules import BLOODLINES
from bc_shared import names
from bc_shared.billing import CHRONICLE, Billing
from bc_shared.errors import Mistake, suggestion
from bc_shared.messages import Choice, Lobby

MOST_MEMBERS = 16  # beyond which those who have been away longest are forgotten


class Camp:
    def __init__(self, shelf: Shelf, maps: Mapping[str, MapSource], roster: Roster, out: Outbox) -> None:
        self.kept = shelf.chronicle
        self.anew = False
        self._fault = shelf.fault
        self._maps = maps
        self._roster = roster
        self._out = out
        self._night_save = shelf.night
        self._night = read_save(shelf.night)[0]
        if self._night and self._night.match.world.outcome:
            self.record(self._night)

    @property
    def under_way(self) -> Chronicle | None:
        """The one that the next night would go on with."""
        return self.kept if self.kept and not self.kept.is_over and not self.anew else None

    @property
    def has_ballots(self) -> bool:
        return self.under_way is not None and not self.under_way.road

    def known_tokens(self) -> dict[str, str]:
        members = self.kept.members if self.kept else []
        return {member.token_hash: member.name for member in members if member.token_hash} | self.waiting_tokens()

    def waiting_tokens(self) -> dict[str, str]:
        """Those that hold seats in a night that was left unfinished. A latecomer to it is not yet a member."""
        players = self._waiting_night.players if self._waiting_night else []
        return {player.token_hash: player.name for player in players if player.token_hash}

    def lobby(self, usual: Lobby, player: Player | None, party: int) -> Lobby:
        run = self.under_way or Chronicle(PREVIEW_SEED)
        company = self._company(run)
        road = self._road(run, company)
        game, *others = (choice for choice in usual.choices if choice.key != "rules")
        own = self._own_choices(run, company, player) if player else []
        bloodline = [choice for choice in others if choice.personal and not self._waiting_night]
        if player:
            bloodline = [_showing(choice, company[player].bloodline) for choice in bloodline]
        whether = [pages.run_choice(self.kept, anew=self.anew)] if self.kept and not self.kept.is_over else []
        story = list(pages.story(run, road, party))
        warnings = []
        if night := self._waiting_night:
            del story[-1]
            warnings.append(f"You left this night at turn {night.match.world.turn}, and it goes on from there.")
            for namesake in seats_by_name(night, self._roster):
                warnings.append(f"{namesake.name} has no proof of their old seat. Starting gives it to them.")
        if self._fault:
            warnings.append(f"This table's chronicle cannot be opened: {self._fault}. A new one sets its file aside.")
        # Among the other games there is room for a story or a map, and the story says more.
        shown = preview(run.config(road, party, self._maps).staged()[1].board) if self.under_way else None
        return replace(
            usual,
            title=pages.title(run, road),
            story=(*story, *warnings),
            warnings=tuple(warnings),
            choices=(game, *own, *bloodline, *whether, *(choice for choice in others if not choice.personal)),
            preview=shown,
            goes_on=self.under_way is not None,
        )

    def choose(self, player: Player, key: str, value: str) -> None:
        """One of the player's own choices. Raises Mistake, and then nothing has changed."""
        run = self.under_way or Chronicle(PREVIEW_SEED)
        company = self._company(run)
        member = company[player]
        if key == BLOODLINES.key:
            member.bloodline = value
        else:
            choice = next((each for each in self._own_choices(run, company, player) if each.key == key), None)
            if choice is None:
                raise Mistake(f"There is no {key} to choose before this night.")
            _require_option(choice, value)
            if key == pages.ROAD:
                member.vote = value
            else:
                _wish_for(run, member, value)
        if run is self.kept:
            self._enrol(run, player, member)
            self._save(run)

    def choose_whether(self, value: str) -> None:
        if self.kept is None or self.kept.is_over:
            raise Mistake("This table has no chronicle under way.")
        _require_option(pages.run_choice(self.kept, anew=self.anew), value)
        self.anew = value == pages.ANEW

    def take_waiting_night(self) -> tuple[SavedGame, bytes] | None:
        """A night that was left for another game, and its save."""
        night, save = self._waiting_night, self._night_save
        self._night, self._night_save = None, b""
        return (night, save) if night else None

    def set_out(self, game: str, seed: int) -> tuple[Night, Billing]:
        """`seed` is for a new chronicle."""
        run = self.under_way or Chronicle(seed)
        company = self._company(run)
        road = self._road(run, company)
        for player, member in company.items():
            member.wish = member.wish or player.choices.get(pages.GIFT, "")
        night = run.set_out(road, list(company.values()), self._maps)
        for player, member in company.items():
            self._enrol(run, player, member)
        displaces = bool(self._fault) or (self.kept is not None and self.kept is not run and not self.kept.is_over)
        run.playing, self.kept, self.anew, self._fault = game, run, False, ""
        self._save(run, new_file=displaces)
        return night, Billing(CHRONICLE, "classic", (f"night={run.night}",), goes_on=run.night < NIGHTS)

    def catch_up_with(self, night: SavedGame) -> None:
        """A night's save can outlive the chronicle's record of setting out on it, and must still count."""
        tale = getattr(night.match.world.rules, "tale", None)  # a host's own map may be called chronicle
        run = self.under_way
        if tale is None or self.is_playing(night.start.game):
            return
        if run and run.seed_of(tale.night) == night.start.seed:
            if run.night > tale.night:  # it was the save that lost its ending
                return
            for entry in tale.so_far[len(run.entries) :]:
                run.add(entry)
        elif tale.night == 1:
            self.anew = True
        else:
            return
        self._night, self._night_save = None, b""
        self.set_out(night.start.game, night.start.seed)

    def is_playing(self, game: str) -> bool:
        return self.kept is not None and self.kept.playing == game

    def latecomers_loadout(self, player: Player) -> Loadout:
        assert self.kept
        return self.kept.loadout(self._company(self.kept)[player])

    def record(self, finished: SavedGame) -> None:
        """Any game may be given, any number of times."""
        if self.kept and self.is_playing(finished.start.game):
            self.kept.record(finished.match.game)
            self._night, self._night_save = None, b""
            self._save(self.kept)

    @property
    def _waiting_night(self) -> SavedGame | None:
        return self._night if self.under_way else None

    def _company(self, run: Chronicle) -> dict[Player, Member]:
        """In seat order. A person is known by their seat's secret, or else by name; a bot, by its place among bots."""
        players = self._roster.players
        people = [player for player in players if player.presence != "bot"]
        by_token = {member.token_hash: member for member in run.members if member.token_hash}
        found = {player: by_token[player.token_hash] for player in people if player.token_hash in by_token}
        company, bots = {}, 0
        for seat, player in enumerate(players, 1):
            name, is_bot = player.name, player not in people
            if is_bot:
                bots += 1
                name = f"bot {bots}"
            free = (member for member in run.members if member not in found.values() and member.is_bot == is_bot)
            member = found.get(player) or next((member for member in free if names.is_same(member.name, name)), None)
            company[player] = member = member or run.newcomer(name, is_bot=is_bot)
            member.bloodline = BLOODLINES.picked_by(seat, {BLOODLINES.key: member.bloodline} | player.choices)
        return company

    def _ballots(self, company: Mapping[Player, Member]) -> list[tuple[str, str]]:
        people = ((player, member) for player, member in company.items() if not member.is_bot)
        return [(player.name, member.vote or player.choices.get(pages.ROAD, "")) for player, member in people]

    def _road(self, run: Chronicle, company: Mapping[Player, Member]) -> Road:
        return run.elected([vote for _, vote in self._ballots(company)])

    def _own_choices(self, run: Chronicle, company: Mapping[Player, Member], player: Player) -> list[Choice]:
        member, ballots, choices = company[player], self._ballots(company), []
        if run.offers(member) and not self._waiting_night:
            choices.append(pages.gift_choice(run, member, member.wish or player.choices.get(pages.GIFT, "")))
        if len(run.roads) > 1:
            choices.append(pages.road_choice(run, dict(ballots)[player.name], ballots))
        return choices

    def _enrol(self, run: Chronicle, player: Player, member: Member) -> None:
        member.token_hash = player.token_hash
        run.members = [*(other for other in run.members if other is not member), member][-MOST_MEMBERS:]

    def _save(self, run: Chronicle, *, new_file: bool = False) -> None:
        self._out.append(SaveChronicle(framed(run), new_file))


def _showing(choice: Choice, value: str) -> Choice:
    return replace(choice, value=value, about=choice.details[choice.options.index(value)].about)


def _require_option(choice: Choice, value: str) -> None:
    if value not in choice.options:
        raise Mistake(f"That is not on offer. {suggestion(value, choice.options)}")


def _wish_for(run: Chronicle, member: Member, wish: str) -> None:
    gift = next((gift for gift in run.offers(member) if gift.id == wish), None)
    if gift and gift.price > member.purse:
        raise Mistake(f"{gift.name} costs {gift.price} blood, and you have {member.purse}.")
    member.wish = wish
