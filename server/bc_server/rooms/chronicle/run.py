"""One run of the chronicle: the nights so far, who has played in it, and what each of them has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from bc_server.engine.game import Game
from bc_server.engine.rng import Rng
from bc_server.engine.world import Loadout
from bc_server.loading.game_config import GameConfig, MapSource
from bc_server.loading.pack import Pack
from bc_server.loading.packs.roads import map_at, roads_to
from bc_server.loading.rulefile import resolve
from bc_server.rooms.chronicle.offers import one_at_each_price, with_one_that_suits, worth_to_a_build
from bc_server.scenarios import SCENARIOS
from bc_server.scenarios.chronicle import first_places
from bc_server.scenarios.chronicle.ending import entry
from bc_server.scenarios.chronicle.gifts import GIFTS
from bc_server.scenarios.chronicle.places import Layers, Road, rule_layers
from bc_server.scenarios.chronicle.rules import Entry, Tale
from bc_server.scenarios.curfew.bloodlines import BLOODLINES
from bc_server.scenarios.curfew.content import Gift

NO_GIFT = "none"
FOR_THE_BUILD = "build"  # a bot's wish
FIRST_TITLE = "The Chronicle"


class Companion(Struct, eq=False):
    """A player, as the chronicle remembers them. Add fields only with a default."""

    name: str
    member: str = field(default="", name="token_hash")  # an id
    is_bot: bool = False
    bloodline: str = ""
    gifts: list[str] = field(default_factory=list)
    purse: int = 0
    # For the coming night.
    wish: str = ""  # a gift's id, NO_GIFT or FOR_THE_BUILD
    vote: str = ""  # a road's id
    has_bought: bool = False
    removed: bool = False  # their gifts are kept, but they are not among its people until they play in it again
    offered: list[str] | None = None  # gifts' ids; None as format 1 stored it


class Night(NamedTuple):
    config: GameConfig
    seed: int
    party: list[Loadout]


class Chronicle(Struct):
    """Add fields only with a default."""

    seed: int
    entries: list[Entry] = field(default_factory=list)
    companions: list[Companion] = field(default_factory=list, name="members")
    bots: int = 0  # in the latest night
    # Once the coming night has begun.
    road: str = ""
    playing: str = ""  # the game's id
    visitors: list[Companion] = field(default_factory=list)  # who have chosen something, but never played in it
    pack: Pack | None = None  # None for the first chronicle
    rank: int = 1

    @property
    def title(self) -> str:
        return self.pack.manifest.name if self.pack else FIRST_TITLE

    @property
    def nights(self) -> int:
        return len(self.pack.manifest.nights if self.pack else first_places.ROADS)

    @property
    def is_last(self) -> bool:
        return self.night == self.nights

    @property
    def night(self) -> int:
        return len(self.entries) + 1

    @property
    def is_over(self) -> bool:
        return len(self.entries) >= self.nights

    @property
    def roads(self) -> Sequence[Road]:
        roads = self.roads_to(len(self.entries))
        return [road for road in roads if road.id == self.road] or roads

    def roads_to(self, index: int) -> Sequence[Road]:
        return roads_to(self.pack, self.seed, index, self.rank) if self.pack else first_places.ROADS[index]

    def newcomer(self, name: str, *, is_bot: bool = False) -> Companion:
        """They are dealt as much as the least of the others has."""
        companion = Companion(name, is_bot=is_bot, purse=min((other.purse for other in self.companions), default=0))
        fewest = min((len(other.gifts) for other in self.companions), default=0)
        party = len(self.companions) + 1
        lots = self._lots(companion, party, name, "newcomer")
        companion.gifts = [id_ for id_ in lots if not GIFTS[id_].bloodline][:fewest]  # they have yet to pick theirs
        self._deal(companion, party)
        companion.has_bought = bool(self.road)
        return companion

    def offers(self, companion: Companion) -> list[Gift]:
        """The cheapest first. Before the first night there is nothing to buy with."""
        if not self.entries or companion.has_bought:
            return []
        if (ids := companion.offered) is None:
            deck = Rng(self.seed, self.night, companion.name, "offers").shuffled(first_places.DECK)
            ids = one_at_each_price([id_ for id_ in deck if id_ not in companion.gifts])
        return [GIFTS[id_] for id_ in ids]

    def purchase(self, companion: Companion, wish: str) -> Gift | None:
        """What they wish for if it can be had, and otherwise the dearest that can."""
        affordable = [gift for gift in self.offers(companion) if gift.price <= companion.purse]
        if wish == NO_GIFT or not affordable:
            return None
        if wish == FOR_THE_BUILD:
            return max(affordable, key=lambda gift: worth_to_a_build(gift, companion.bloodline, companion.gifts))
        return next((gift for gift in affordable if gift.id == wish), affordable[-1])

    def elected(self, votes: Sequence[str]) -> Road:
        """The earliest vote breaks a tie. With none, it is the first road."""
        cast = [road for vote in votes for road in self.roads if road.id == vote]
        return max(cast, key=cast.count, default=self.roads[0])

    def config(self, road: Road, party: int, maps: Mapping[str, MapSource]) -> GameConfig:
        """`maps` are the first chronicle's."""
        place, layers = road.place, rule_layers(road, self.entries, party, is_last=self.is_last)
        names: Layers = ()
        if self.pack:
            drawn, names = map_at(self.pack, place, Rng(self.seed, self.night, road.id).below(2**32), party)
        else:
            drawn = maps[place.map](0).map
        tale = Tale(place.id, tuple(self.entries), (), self.nights, place.words, road.reward)
        rules = resolve(SCENARIOS[place.scenario], *layers, *names, {"tale": msgspec.to_builtins(tale)})
        return GameConfig(place.scenario, drawn, msgspec.to_builtins(rules))

    def set_out(self, road: Road, company: Sequence[Companion], maps: Mapping[str, MapSource]) -> Night:
        """Each buys their gift, and so does anyone who picked one and is not here."""
        for companion in company:
            self.enlist(companion)
        for companion in self.companions:
            if companion.wish:
                self.buy(companion)
        self.road, self.bots = road.id, sum(companion.is_bot for companion in company)
        party = list(map(self.loadout, company))
        return Night(self.config(road, len(company), maps), self.seed_of(self.night), party)

    def enlist(self, companion: Companion) -> None:
        self.buy(companion)
        companion.removed = False
        self.visitors = [other for other in self.visitors if other is not companion]
        if companion not in self.companions:
            self.companions.append(companion)

    def buy(self, companion: Companion) -> None:
        """Doing it again buys nothing more."""
        if gift := self.purchase(companion, companion.wish):
            companion.gifts.append(gift.id)
            companion.purse -= gift.price
        companion.has_bought = True

    def seed_of(self, night: int) -> int:
        return self.seed if night == 1 else Rng(self.seed, night).below(2**32)

    def loadout(self, companion: Companion) -> Loadout:
        blood = companion.purse // 2 if self.is_last else 0
        blood += sum(GIFTS[id_].wakes_with for id_ in companion.gifts)
        return Loadout({BLOODLINES.key: companion.bloodline}, tuple(companion.gifts), blood)

    def record(self, game: Game) -> None:
        self.add(entry(game.world, game.scenario.score(game.world) or 0), len(game.world.seats))

    def add(self, tonight: Entry, party: int = 1) -> None:
        """A finished night. A share is kept for those who missed it."""
        self.entries.append(tonight)
        self.road = self.playing = ""
        self.visitors = []
        for companion in self.companions:
            companion.purse = tonight.purse_after(companion.purse)
            companion.wish, companion.vote, companion.has_bought = "", "", False
            if tonight.reward and tonight.reward.gift:
                lots = self._lots(companion, party, self.night, companion.name, "reward")
                companion.gifts += [id_ for id_ in lots if GIFTS[id_].bloodline in ("", companion.bloodline)][:1]
            self._deal(companion, party)

    def _lots(self, companion: Companion, party: int, *key: int | str) -> list[str]:
        """The gifts that they lack. Each draws its own lot, so adding one leaves the order of the rest as it was."""
        deck = self.pack.manifest.gifts if self.pack else first_places.DECK
        new = (id_ for id_ in deck if id_ not in companion.gifts and (party > 1 or not GIFTS[id_].needs_a_friend))
        return sorted(dict.fromkeys(new), key=lambda id_: Rng(self.seed, *key, id_).below(2**32))

    def _deal(self, companion: Companion, party: int) -> None:
        lots = self._lots(companion, party, self.night, companion.name)
        companion.offered = (
            with_one_that_suits(lots, companion.bloodline, companion.gifts) if self.pack else one_at_each_price(lots)
        )
