"""One run of the chronicle: the nights so far, who has played in it, and what each of them has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from bc_server.engine.game import Game
from bc_server.engine.rng import Rng
from bc_server.engine.world import Loadout
from bc_server.loading.game_config import GameConfig, MapSource
from bc_server.loading.rulefile import resolve
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.chronicle.ending import entry
from bc_server.scenarios.chronicle.gifts import GIFTS, PRICES, Gift
from bc_server.scenarios.chronicle.places import ROADS, Road, rule_layers
from bc_server.scenarios.chronicle.rules import FULLEST_PURSE, NIGHTS, Entry
from bc_server.scenarios.curfew.rules import BLOODLINES

NO_GIFT = "none"


class Member(Struct, eq=False):
    """A player, as the chronicle remembers them. Add fields only with a default."""

    name: str
    token_hash: str = ""
    is_bot: bool = False
    bloodline: str = ""
    gifts: list[str] = field(default_factory=list)
    purse: int = 0
    # For the coming night.
    wish: str = ""  # a gift's id, or NO_GIFT
    vote: str = ""  # a road's id
    has_bought: bool = False


class Night(NamedTuple):
    config: GameConfig
    seed: int
    party: list[Loadout]


class Chronicle(Struct):
    """Add fields only with a default."""

    seed: int
    entries: list[Entry] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    bots: int = 0  # in the latest night
    # Once the coming night has begun.
    road: str = ""
    playing: str = ""  # the game's id

    @property
    def night(self) -> int:
        return len(self.entries) + 1

    @property
    def is_over(self) -> bool:
        return len(self.entries) >= NIGHTS

    @property
    def roads(self) -> Sequence[Road]:
        roads = ROADS[len(self.entries)]
        return [road for road in roads if road.id == self.road] or roads

    def newcomer(self, name: str, *, is_bot: bool = False) -> Member:
        """They are dealt as much as the least of the others has."""
        member = Member(name, is_bot=is_bot, purse=min((other.purse for other in self.members), default=0))
        fewest = min((len(other.gifts) for other in self.members), default=0)
        member.gifts = Rng(self.seed, name, "newcomer").shuffled(sorted(GIFTS))[:fewest]
        member.has_bought = bool(self.members) and all(other.has_bought for other in self.members)
        return member

    def offers(self, member: Member) -> list[Gift]:
        """One at each price. Before the first night there is nothing to buy with."""
        if not self.entries or member.has_bought:
            return []
        rng = Rng(self.seed, self.night, member.name, "offers")
        new = [gift for gift in rng.shuffled(list(GIFTS.values())) if gift.id not in member.gifts]
        at_each_price = (next((gift for gift in new if gift.price == price), None) for price in PRICES)
        return [gift for gift in at_each_price if gift]

    def purchase(self, member: Member, wish: str) -> Gift | None:
        """What they wish for if it can be had, and otherwise the dearest that can."""
        affordable = [gift for gift in self.offers(member) if gift.price <= member.purse]
        if wish == NO_GIFT or not affordable:
            return None
        return next((gift for gift in affordable if gift.id == wish), affordable[-1])

    def elected(self, votes: Sequence[str]) -> Road:
        """The earliest vote breaks a tie. With none, it is the first road."""
        cast = [road for vote in votes for road in self.roads if road.id == vote]
        return max(cast, key=cast.count, default=self.roads[0])

    def config(self, road: Road, party: int, maps: Mapping[str, MapSource], gifts: Sequence[str] = ()) -> GameConfig:
        tale = {"place": road.place.id, "so_far": msgspec.to_builtins(self.entries), "gifts": gifts}
        rules = resolve(SCENARIOS[road.place.scenario], *rule_layers(road, self.entries, party), {"tale": tale})
        return GameConfig(road.place.scenario, maps[road.place.map](0).map, msgspec.to_builtins(rules))

    def set_out(self, road: Road, company: Sequence[Member], maps: Mapping[str, MapSource]) -> Night:
        """Each buys their gift. If the night's save is lost, doing this again buys nothing more."""
        for member in company:
            if gift := self.purchase(member, member.wish):
                member.gifts.append(gift.id)
                member.purse -= gift.price
            member.has_bought = True
            if member not in self.members:
                self.members.append(member)
        self.road, self.bots = road.id, sum(member.is_bot for member in company)
        gifts = sorted({gift for member in company for gift in member.gifts})
        party = list(map(self.loadout, company))
        return Night(self.config(road, len(company), maps, gifts), self.seed_of(self.night), party)

    def seed_of(self, night: int) -> int:
        return self.seed if night == 1 else Rng(self.seed, night).below(2**32)

    def loadout(self, member: Member) -> Loadout:
        blood = member.purse // 2 if self.night == NIGHTS else 0
        return Loadout({BLOODLINES.key: member.bloodline}, tuple(member.gifts), blood)

    def record(self, game: Game) -> None:
        self.add(entry(game.world, game.scenario.score(game.world) or 0))

    def add(self, tonight: Entry) -> None:
        """A finished night. A share is kept for those who missed it."""
        self.entries.append(tonight)
        self.road = self.playing = ""
        for member in self.members:
            member.purse = min(FULLEST_PURSE, member.purse + tonight.earned)
            member.wish, member.vote, member.has_bought = "", "", False
