"""How the host wants every room run, and which waiting games the host's command means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bc_server.loading.game_config import Menu, digest
from bc_server.rooms.kept.records import Kept, Origin, Visit
from bc_server.rooms.table.choices import GameChoices
from bc_shared.billing import DAILY, Billing

PLACE_KEPT = 3600  # seconds for which someone who has gone gets back their place in the lobby
STOPPED_COMING = 3 * 86_400  # seconds, after which a table that waits can decide some things without someone


@dataclass(frozen=True)
class RoomSettings:
    menu: Menu
    entropy: Callable[[], int]  # 64 secret bits
    clock: Callable[[], float]  # seconds since 1970
    new_code: Callable[[], tuple[str, str]]  # a seat code, and its token
    launch: str  # differs for each start of the server
    seed: int | None = None
    starts_at: int = 0
    bots: int = 0
    turn_timer: float | None = None  # by default, the game's own
    names_map: bool = False  # the host did, rather than leave it to the default
    names_rules: bool = False
    new: bool = False
    free_seats: bool = False
    wait_for_absent: bool = False
    notifies: bool = False

    @cached_property
    def command(self) -> str:
        """Equal for two launches that ask for the same game."""
        menu = self.menu
        return digest((self.names_map and menu.map_key, self.names_rules and menu.rules, self.seed))[:16]

    def first_choices(self) -> GameChoices:
        menu, first = self.menu, next(iter(self.menu.maps))
        waits = self.wait_for_absent or None
        return GameChoices(menu, first, menu.rules_name, self.bots, self.turn_timer, finds=menu.finds.now, waits=waits)

    def waits_in(self, kept: Kept) -> bool:
        return self.wait_for_absent if kept.picks.waits is None else kept.picks.waits

    def today(self) -> str:
        """The day of the daily town, if that is on offer."""
        return self.menu.maps[DAILY](0).day if DAILY in self.menu.maps else ""

    def origin(self, choices: GameChoices, bill: Billing, seed: int) -> Origin:
        map_key = self.menu.map_key if choices.map == next(iter(self.menu.maps)) else choices.map
        if find := choices.finds.get(choices.map):
            map_key = find.key
        rules = digest(choices.rule_changes), digest({"base": bill.rules})
        return Origin(map_key, rules, None if bill.day else seed, self.command)

    def latest_meant(self, waiting: Sequence[Kept]) -> Kept | None:
        """The first that fits the flags, or else the first that was picked in this same command's lobby."""
        if self.names_map and self.menu.map_key == DAILY:  # that is today's; an older one waits under Continue
            todays = self.menu.maps[DAILY](0).map.name
            waiting = [kept for kept in waiting if not kept.is_daily or kept.name == todays]
        same = () if self.new else (self.command, self.menu.signature)
        fitting = (kept for kept in waiting if kept.launch == self.launch or self._fits(kept.origin))
        begun_so = (kept for kept in waiting if kept.origin.command in same and self._has_seed(kept.origin))
        return next(fitting, None) or next(begun_so, None)

    def is_past(self, day: str) -> bool:
        """Whether a newer daily town has come since that day's."""
        return bool(day) and day < self.today()

    def recalls(self, visit: Visit) -> bool:
        """Whether it was part of the same sitting, which a restart does not end."""
        return visit.launch == self.launch or (visit.cut_off and visit.command == self.command and not self.new)

    def is_recent(self, visit: Visit | None) -> bool:
        return visit is not None and self.clock() - visit.seen < PLACE_KEPT

    def has_stopped_coming(self, visit: Visit | None) -> bool:
        return visit is None or self.clock() - visit.seen > STOPPED_COMING

    def _fits(self, origin: Origin) -> bool:
        has_map = not self.names_map or origin.map == self.menu.map_key
        has_rules = not self.names_rules or digest(self.menu.rules) in origin.rules
        return has_map and has_rules and self._has_seed(origin) and not self.new

    def _has_seed(self, origin: Origin) -> bool:
        return self.seed is None or origin.seed in (None, self.seed)
