"""A chronicle between its nights: its lobby, its ballots, and setting out."""

from collections.abc import Mapping

from msgspec.structs import replace

from bc_server.engine.world import Loadout
from bc_server.rooms.campaign import going_on
from bc_server.rooms.campaign.interface import Campaign, Outset
from bc_server.rooms.chronicle import pages
from bc_server.rooms.chronicle.run import FOR_THE_BUILD, NO_GIFT, Chronicle, Companion
from bc_server.rooms.kept.records import KeptChronicle, KeptGame, Member
from bc_server.rooms.kept.turns import Opening
from bc_server.rooms.match import Match
from bc_server.rooms.table.choices import require_option
from bc_server.rooms.table.previews import PREVIEW_SEED, preview
from bc_server.rooms.table.roster import Client, Player
from bc_server.rooms.table.state import RoomParts
from bc_server.scenarios.chronicle.places import Road
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_shared.billing import Billing
from bc_shared.errors import Mistake
from bc_shared.messages import Choice, Lobby

MOST_VISITORS = 16  # whose picks are remembered before they have played


class Camp(Campaign):
    """Without a chronicle, it is the title page of a new one."""

    way_out = "begin anew"

    def __init__(self, parts: RoomParts, kept: KeptChronicle | None) -> None:
        super().__init__(parts)
        self.run = kept.run if kept else Chronicle(PREVIEW_SEED, pack=parts.choices.pack)
        self._kept = kept
        self._maps = parts.settings.menu.places

    @property
    def ballots(self) -> str:
        if not self._kept or self.run.road:
            return ""
        road = "your road" if self.run.roads[0].place.map else "a job"
        return f"your gift and {road}" if self.run.entries else road

    @property
    def _night(self) -> KeptGame | None:
        """One that was left unfinished."""
        return self._parts.archive.game_of(self._kept) if self._kept else None

    @property
    def _party(self) -> int:
        return max(1, self._parts.choices.party_size(len(self._parts.roster.players)))

    def lobby(self, usual: Lobby, client: Client) -> Lobby:
        parts, run, company = self._parts, self.run, self._company()
        player = parts.roster.player(client) if client.seat else None
        party, whether = self._party, going_on.whether(parts)
        game, *others = (choice for choice in usual.choices if choice.key != "rules")
        if not self._kept:  # its jobs are not dealt yet
            story = tuple(filter(None, [run.roads[0].place.words.story]))
            usual = super().lobby(usual, client)
            return replace(usual, story=story, choices=(game, *filter(None, [whether]), *others), preview=None)
        road, night, own = self._road(company), self._night, []
        if player in company and not night:
            own = self._own_choices(company, player)
            own += [_showing(choice, company[player].bloodline) for choice in others if choice.personal]
        if not run.entries and not run.road and (highest := self._highest_rank()) > 1:
            own.append(pages.rank_choice(run, highest))
        paragraphs = list(pages.story(run, road, party))
        warnings = [f"You left this night at turn {night.turn}, and it goes on from there."] if night else []
        return replace(
            usual,
            title=pages.title(run, road),
            story=(*paragraphs, *warnings),
            warnings=tuple(warnings),
            choices=(game, *own, *filter(None, [whether]), *(choice for choice in others if not choice.personal)),
            preview=preview(run.config(road, party, self._maps).staged()[1].board),
            goes_on=True,
            company=tuple(pages.brought_by(company[each]) if each in company else "" for each in parts.roster.players),
        )

    def chosen(self) -> None:
        if chronicle := going_on.their_chronicle(self._parts):
            self._parts.pick(chronicle)

    def make_camp(self) -> bool:
        if self._kept or (len(self.run.roads) == 1 and self._highest_rank() == 1):
            return False
        self._found()
        return True

    def _found(self, seed: int | None = None) -> KeptChronicle:
        """It is stored at once, since its first jobs come from its seed."""
        parts, settings, leader = self._parts, self._parts.settings, self._parts.roster.leader()
        assert leader and leader.member
        if seed is None:
            seed = settings.entropy() if settings.seed is None else settings.seed
        self.run = Chronicle(seed, pack=parts.choices.pack, rank=self._highest_rank())
        self.run.companions = [self._companion(parts.roster.player(leader), leader.seat)]
        origin = settings.origin(parts.choices, Billing(parts.choices.map, "classic"), seed)
        id_, now = f"c{settings.entropy() % 16**15:015x}", settings.clock()
        self._kept = KeptChronicle(id_, origin, parts.picks, now, "", leader.member.id, self.run)
        parts.continues, parts.settled = id_, True
        parts.archive.add(self._kept)
        return self._kept

    def _highest_rank(self) -> int:
        """The one after the highest that anyone here has won."""
        run = self.run
        won = max((member.ranks.get(run.title, 0) for member in self._parts.roster.present()), default=0)
        return max(run.rank, min(won + 1, len(run.pack.manifest.ranks) if run.pack else 1))

    def choose_for_all(self, leader: Client, key: str, value: str) -> bool:
        if key == pages.RUN:
            going_on.choose_whether(self._parts, leader, value)
        elif key == pages.RANK:
            if self.run.entries or self.run.road:
                raise Mistake("The rank is chosen before the first night.")
            require_option(value, list(map(str, range(1, self._highest_rank() + 1))))
            kept = self._kept or self._found()
            self.run.rank = int(value)
            self._parts.archive.ledger.save(kept)
        return key in (pages.RUN, pages.RANK)

    def choose_own(self, client: Client, key: str, value: str) -> bool:
        if key not in (pages.GIFT, pages.ROAD) and not self._parts.choices.is_personal(key, value):
            return False
        player = self._parts.roster.player(client)
        company = self._company()
        choices = self._own_choices(company, player) if player in company and not self._night else []
        choice = next((each for each in choices if each.key == key), None)
        if player not in company or (choice is None and key != BLOODLINES.key):
            raise Mistake(f"There is no {key} to choose before this night.")
        if choice:
            require_option(value, choice.options)
        if key == pages.ROAD and not self._kept:
            self._parts.roster.require_leader(client)
            self._found()
            company = self._company()
        companion = company[player]
        if key == pages.GIFT:
            _wish_for(self.run, companion, value)
        elif key == pages.ROAD:
            companion.vote = value
        else:
            companion.bloodline = value
            super().choose_own(client, key, value)
        self._keep(companion)
        return True

    def greet(self, client: Client) -> None:
        """A bloodline that they came with counts as chosen now."""
        bloodline = client.hello.choices.get(BLOODLINES.key, "")
        if bloodline in BLOODLINES.options and client.member and (companion := self._find(client.member)):
            companion.bloodline = bloodline
            self._keep(companion)

    def confirm(self, player: Player) -> None:
        """They are ready, so the gift that they are shown is their pick."""
        if companion := self._company().get(player):
            gift = self.run.purchase(companion, _shown(self.run, companion, player))
            companion.wish = gift.id if gift else NO_GIFT
            if self._kept and self._parts.waits and companion.member not in self._kept.ready:
                self._kept.ready.append(companion.member)
            self._keep(companion)

    @property
    def is_gathering(self) -> bool:
        return not (self.run.entries or self.run.road)

    def is_ready(self, member: Member) -> bool:
        return self._kept is not None and not set(member.ids).isdisjoint(self._kept.ready)

    def is_spare(self, player: Player) -> bool:
        return bool(self._kept and player.client and self._parts.is_spare(player.client, self._kept))

    def set_out(self, game: str, seed: int, starter: Member, time: float) -> Outset:
        parts = self._parts
        kept = self._kept or self._found(seed)
        run, company = self.run, self._company()
        road = self._road(company)
        for player, companion in company.items():
            companion.wish = _last_word(companion, player)
        night = run.set_out(road, list(company.values()), self._maps)
        rank = [f"rank={run.rank}"] * (run.rank > 1)
        bill = Billing(kept.picks.map, "classic", (f"night={run.night}", *rank), goes_on=not run.is_last)
        origin = replace(kept.origin, command=parts.settings.command)
        # The menu may no longer have its pack.
        kept.picks, run.playing = replace(parts.picks, map=kept.picks.map, continues=kept.id), game
        kept.ready, kept.motions = [], []
        parts.archive.add(kept)
        return Outset(Opening(night.config, night.seed, bill), night.party, origin, kept.id)

    def enlist(self, player: Player, match: Match, usual: Loadout) -> Loadout:
        assert player.member
        companion = self._companion(player, self._parts.roster.players.index(player) + 1)
        companion.wish = _last_word(companion, player)
        self.run.enlist(companion)
        self._keep(companion)
        return self.run.loadout(companion)

    def remove(self, member: Member, by: Member) -> None:
        """Nobody can put out of a chronicle someone who was in it before them."""
        removed, remover, companions = self._find(member), self._find(by), self.run.companions
        if self._kept:
            self._kept.ready = [id_ for id_ in self._kept.ready if id_ not in member.ids]
            self._parts.archive.ledger.save(self._kept)
        if removed in companions and remover in companions[: companions.index(removed)]:
            removed.removed = True
            self._keep(removed)

    def cut_loose(self, game: KeptGame) -> str:
        assert self._kept
        self.run.playing = game.chronicle = game.starter = ""
        self._parts.archive.ledger.save(self._kept)
        self._parts.archive.ledger.save(game)
        return " The chronicle goes on from the start of that night."

    def _find(self, member: Member) -> Companion | None:
        known = {companion.member: companion for companion in (*self.run.visitors, *self.run.companions)}
        return next((known[id_] for id_ in member.ids if id_ in known), None)

    def _companion(self, player: Player, seat: int, bot: str = "") -> Companion:
        member = player.member
        if member:
            companion = self._find(member) or self.run.newcomer(member.name)
            companion.member = companion.member or member.id
        else:
            bots = (other for other in self.run.companions if other.is_bot and other.name == bot)
            companion = next(bots, None) or self.run.newcomer(bot, is_bot=True)
        chosen = {BLOODLINES.key: companion.bloodline} if companion.bloodline or not member else member.choices
        companion.bloodline = BLOODLINES.picked_by(seat, chosen)
        return companion

    def _company(self) -> dict[Player, Companion]:
        """In seat order. A bot is known by its place among the bots."""
        company, bots = {}, 0
        for seat, player in enumerate(self._parts.roster.players, 1):
            bots += player.member is None
            if not self.is_spare(player):
                company[player] = self._companion(player, seat, f"bot {bots}")
        return company

    def _ballots(self, company: Mapping[Player, Companion]) -> list[tuple[str, str]]:
        """A vote stands though its voter has gone."""
        here = [(player.name, _vote(each, player)) for player, each in company.items() if not each.is_bot]
        gone = (each for each in self.run.companions if each not in company.values() and not each.removed)
        return [*here, *((each.name, each.vote) for each in gone if each.vote)]

    def _road(self, company: Mapping[Player, Companion]) -> Road:
        return self.run.elected([vote for _, vote in self._ballots(company)])

    def _own_choices(self, company: Mapping[Player, Companion], player: Player) -> list[Choice]:
        run, companion, choices = self.run, company[player], []
        if run.offers(companion):
            choices.append(pages.gift_choice(run, companion, _shown(run, companion, player)))
        if len(run.roads) > 1:
            choices.append(pages.road_choice(run, _vote(companion, player), self._ballots(company), self._party))
        return choices

    def _keep(self, companion: Companion) -> None:
        run = self.run
        if companion not in (*run.companions, *run.visitors):
            run.visitors = [*run.visitors, companion][-MOST_VISITORS:]
        if self._kept:
            self._parts.archive.ledger.save(self._kept)


def _came_with(player: Player, key: str) -> str:
    return player.client.hello.choices.get(key, "") if player.client else ""


def _wish(companion: Companion, player: Player) -> str:
    return companion.wish or _came_with(player, pages.GIFT)


def _shown(run: Chronicle, companion: Companion, player: Player) -> str:
    """Until a person picks, it is the gift that suits their build."""
    is_a_program = player.client and player.client.program
    return _wish(companion, player) or (FOR_THE_BUILD if run.pack and not is_a_program else "")


def _vote(companion: Companion, player: Player) -> str:
    return companion.vote or _came_with(player, pages.ROAD)


def _last_word(companion: Companion, player: Player) -> str:
    """A program that names no gift gets the dearest. Nothing is bought for a person who has not spoken."""
    if player.member is None:
        return FOR_THE_BUILD
    return _wish(companion, player) or ("" if player.client and player.client.program else NO_GIFT)


def _showing(choice: Choice, value: str) -> Choice:
    return replace(choice, value=value, about=choice.details[choice.options.index(value)].about)


def _wish_for(run: Chronicle, companion: Companion, wish: str) -> None:
    gift = next((gift for gift in run.offers(companion) if gift.id == wish), None)
    if gift and gift.price > companion.purse:
        raise Mistake(f"{gift.name} costs {gift.price} blood, and you have {companion.purse}.")
    companion.wish = wish
