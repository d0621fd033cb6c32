"""Gifts that change a bite."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.chronicle.rules import NightRules, TownNight
from bc_server.scenarios.curfew.content import PREY, AnyNight, Gift, Looks
from bc_server.scenarios.curfew.contents import kinds, sip_of
from bc_server.scenarios.curfew.furnishings.homes import Sleeper, home_of
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.curfew.townsfolk import is_bitten
from bc_server.scenarios.curfew.vampires import bite, steps_of
from bc_server.scenarios.ritual import vampires as ritual
from bc_shared.grid import chebyshev
from bc_shared.legend import Look
from bc_shared.view import ActionOffer, Mark, Thing


class Leech(Gift):
    id, name, price, in_the_crypt, value = "leech", "Leech", 2, True, 1.5
    blood = 3  # at most, for one blow's wound
    about = "Blood that heals you is carried as well."

    def hear(self, night: AnyNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event == "heal":
            self.reward(night, vampire, amount, drunk=False)

    def foresee(self, dry: DryRun) -> None:
        if healed := dry.seat.deeds.get("Healed"):
            dry.foretell(self.id, f"Leech: heals {healed}, and you keep it.")


class Heartbeat(Gift):
    id, name, price, blood = "heartbeat", "Heartbeat", 4, 2
    about = f"You sense one peasant afar. Biting him gives {blood} more blood."
    lures = {id: 4.0}

    def turn_opens(self, night: TownNight) -> None:
        """Each who has no peasant picked gets the nearest unbitten one that is out of their sight."""
        rich = night.state.rich
        for vampire in night.vampires():
            if self.is_ready(night, vampire.seat) and rich.get(vampire.seat) not in night.creatures.by_id:
                unbitten = (npc for npc in night.creatures.of_kind("peasant") if npc.blood >= night.rules.peasant.blood)
                gaps = ((chebyshev(npc.pos, vampire.pos), npc.id) for npc in unbitten if npc.id not in rich.values())
                if afar := [(gap, id_) for gap, id_ in gaps if gap > night.rules.vampire.vision]:
                    rich[vampire.seat] = min(afar)[1]

    def before_bite(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        if night.state.rich.get(vampire.seat) == peasant.id:
            del night.state.rich[vampire.seat]
            self.reward(night, vampire, self.blood)

    def looks(self, rules: NightRules, usual: Looks) -> Looks:
        about = f"Your first sip from this peasant gives {self.blood} more."
        return {self.id: Look("heartbeat", "*", "red", about, fancy="♥", layer=0)}

    def marks(self, night: TownNight, seat: int, seen: Sequence[Thing]) -> Iterator[Mark]:
        if rich := night.creatures.by_id.get(night.state.rich.get(seat, 0)):
            yield Mark(self.id, (rich.pos,))

    def notes(self, night: TownNight, seat: int) -> Iterator[str]:
        rich, you = night.creatures.by_id.get(night.state.rich.get(seat, 0)), night.body(night.seats[seat - 1])
        if rich and you:
            dx, dy = rich.pos[0] - you.pos[0], rich.pos[1] - you.pos[1]
            yield f"Heartbeat: {abs(dx)}{'E' if dx >= 0 else 'W'} {abs(dy)}{'S' if dy >= 0 else 'N'}"

    def caption(self, night: TownNight, you: Thing | None, npc: Thing, seen: Sequence[Thing]) -> str:
        return "rich" if you and night.state.rich.get(you.seat) == npc.id else ""

    def recall(self, dry: DryRun) -> None:
        for rich in filter(None, map(dry.creatures.at.get, dry.view.marked(self.id))):
            dry.state.rich[dry.view.seat] = rich.id


class SilentDrain(Gift):
    id, name, price, rest, blood, value = "silent-drain", "Silent Drain", 8, 10, 2, 5.0
    about = f"Once in {rest} turns, kill unheard and uncounted, for {blood} more blood."
    promise = f"Silent Drain: he dies unheard, +{blood} blood."

    def takes_last_sip(self, night: TownNight, vampire: Creature, peasant: Creature) -> bool:
        ritual.bite(night, vampire, peasant, sip_of(night.stage, peasant.kind))
        night.tell("hush", vampire, at=peasant.pos)
        self.reward(night, vampire, self.blood)
        return True


class SweetVenom(Gift):
    id, name, price, refill_turns, value = "sweet-venom", "Sweet Venom", 8, 3, 2.0
    about = f"Those you spare regain 1 blood every {refill_turns} turns."

    def bitten(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        night.state.sweetened.discard(peasant.id)
        if peasant.blood and self.is_ready(night, vampire.seat):
            self.use(night, vampire)
            night.state.sweetened.add(peasant.id)
            night.state.rising_on.pop(peasant.id, None)

    def turn_opens(self, night: TownNight) -> None:
        living = night.creatures.by_id
        night.state.sweetened &= living.keys()
        for id_ in night.state.sweetened:
            living[id_].refills_on = min(living[id_].refills_on, night.turn + self.refill_turns)

    def foresee(self, dry: DryRun) -> None:
        if dry.state.sweetened & dry.creatures.by_id.keys():
            dry.foretell(self.id, "Sweet Venom: he refills fast.")


class LongFang(Gift):
    id, name, price, rest, range, value = "long-fang", "Long Fang", 8, 3, 4, 5.0
    blood = 1
    about = f"On u, sip from {range} tiles away, once in {rest} turns."

    def __init__(self) -> None:
        does = "sip once from any prey, even through a wall; it takes no step"
        terms = ActionOffer("siphon", "u", does, aimed=True, range=self.range)
        self.actions = (Action(terms, ritual.on_creature(terms.name, self._siphon).effect, self._offer),)

    def _siphon(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        self.use(night, vampire)
        bite(night, vampire, peasant)

    def _offer(self, night: TownNight, vampire: Creature, terms: ActionOffer) -> ActionOffer | None:
        if not self.is_ready(night, vampire.seat):
            return None
        near = min(self.range + steps_of(night, vampire.seat), night.rules.vampire.vision)
        peasants = night.creatures.of_kind(*kinds(night, PREY))
        return replace(terms, targets=tuple(npc.pos for npc in peasants if chebyshev(npc.pos, vampire.pos) <= near))


class Houseguest(Gift):
    id, name, price, blood, value = "houseguest", "Houseguest", 2, 3, 4.0
    about = f"Each householder whom you bite on his step gives {blood} more blood."
    goes_with = ("long-fang",)

    def before_bite(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        if peasant.kind == Sleeper.id and (door := home_of(night, peasant)) and door not in night.state.invited:
            self.reward(night, vampire, self.blood)


class LastDrop(Gift):
    id, name, price, blood, value = "last-drop", "Last Drop", 8, 2, 7.0
    about = f"Each one whom you drain gives {blood} more blood."
    goes_with = ("silent-drain",)

    def hear(self, night: TownNight, vampire: Creature, event: str, target: Creature | None, amount: int) -> None:
        if event == "drain":
            self.reward(night, vampire, self.blood)


class Mercy(Gift):
    id, name, price, blood, value = "mercy", "Mercy", 4, 1, 3.5
    about = f"Each one whom you leave with only their last sip gives {blood} more blood."
    goes_with = ("long-fang", "houseguest")

    def bitten(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        if peasant.blood == 1 and self.is_ready(night, vampire.seat):
            self.reward(night, vampire, self.blood)


class FinePalate(Gift):
    id, name, price, blood, value = "fine-palate", "Fine Palate", 4, 2, 4.0
    about = f"Your first sip from an unbitten mark gives {blood} more blood."
    goes_with = ("long-fang",)

    def before_bite(self, night: TownNight, vampire: Creature, peasant: Creature) -> None:
        if peasant.kind == Marks.id and not is_bitten(night, peasant):
            self.reward(night, vampire, self.blood)
