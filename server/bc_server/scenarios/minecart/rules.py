"""The mine's numbers, and what a match must remember. Every field of MineRules is a key of a rule file."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from bc_server.engine.creatures import Creature
from bc_server.engine.scenario import Preset, Switch
from bc_server.engine.world import World
from bc_shared.view import Cameo


class Defence(NamedTuple):
    name: str
    value: int


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    @property
    def most(self) -> int:
        return self.number * self.sides + self.bonus

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"+{self.bonus}" if self.bonus else "")


ARMOUR, FORTITUDE, REFLEX = Defence("Armour", 16), Defence("Fortitude", 14), Defence("Reflex", 14)
ATTACK_BONUS = 7
CHECK_BONUS = 4
COVER = -2
AGAINST_PRONE = 2
WHILE_PRONE = -2
SAVE = 10
RAILING_BONUS = 3

STEPS = 5
STEPS_TO_STAND = 3

CLAW_DAMAGE = Dice(2, 6, 2)
BARREL_DAMAGE = Dice(6, 6)
LEDGE_DAMAGE = Dice(1, 10)
KOBOLD_DAMAGE = 10
PLUME_DAMAGE = 5
STALACTITE_DAMAGE = 5
HURL_PUSH = 3
BARREL_RANGE = 5
BURST = 1  # the radius of a barrel's blast and of a plume's
SPREE = 2  # kills in one round
SUDDEN_DEATH = 20  # rounds, at most

CARTS = 4
CART_SPACING = 3  # from one cart's front to the next: two seats and a gap
SLIDE = 5

Mode = Literal["auto", "1v1", "2v2", "free-for-all"]


class MineRules(Struct, frozen=True, forbid_unknown_fields=True):
    mode: Mode = "auto"
    rounds: Annotated[int, Meta(ge=1, le=999)] = 30
    hp: Annotated[int, Meta(ge=1, le=999)] = 30
    action_points: Annotated[int, Meta(ge=0, le=99)] = 1


class Fighter(Struct):
    """What a seat has besides its vampire's place, health and posture."""

    # Kept through death.
    action_points: int = 0
    plumes: int = 0
    # Of this life.
    has_hurl: bool = True
    has_barrel: bool = False
    # Of this round.
    may_hop: bool = False
    rising: bool = False  # began it prone
    floored: bool = False  # was knocked prone during it
    halted: bool = False  # has been moved, which cancels the rest of an order
    blames: int = 0  # the seat of the last enemy to damage or push this one
    kills: int = 0
    steps_left: int = 0
    attacks_left: int = 0
    hurling: bool = False


class MineState(Struct):
    fighters: list[Fighter] = []  # by seat
    lot: int = 0  # drawn at the start, so that no seat always moves first
    lever_holder: int = 0  # a seat
    cameos: list[Cameo] = []  # whoever and whatever did not outlast the round just played
    attacks: list[Any] = []  # those of the sub-step being played, so none between rounds


Mine = World[MineRules, MineState]


def fighter(mine: Mine, vampire: Creature) -> Fighter:
    return mine.state.fighters[vampire.seat - 1]


PRESETS = {
    "classic": Preset("Thirty rounds, about ten minutes.", {}),
    "skirmish": Preset("Ten rounds, and three action points to burn.", {"rounds": 10, "action_points": 3}),
}

MODES = Switch(
    "mode",
    "Match",
    {
        "auto": ("auto", "Two play 1v1, three a free-for-all, four 2v2. Alone, you duel a bot."),
        "1v1": ("1v1", "A duel. Whoever dies least wins."),
        "2v2": ("2v2", "Seats 1 and 3 against 2 and 4. The side that dies least wins."),
        "free-for-all": ("free-for-all", "Four, each for themselves. The score is kills minus deaths."),
    },
)
