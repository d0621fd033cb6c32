"""The mesmer entrances the living."""

from collections.abc import Iterator

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import GUARDS, PREY, UNAWARE, AnyNight, Bloodline, Looks, Stakes
from bc_server.scenarios.curfew.contents import is_barred, kinds
from bc_server.scenarios.curfew.rules import TownRules
from bc_server.scenarios.curfew.townsfolk import Entranced
from bc_server.scenarios.queen.body import RED, TORSO
from bc_shared.grid import Pos, chebyshev, manhattan
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer

THRALL, THRALL_TURNS = 54.0, 5  # his worth to a bot, if so much of the night is left


class Mesmer(Bloodline):
    id, kin = "mesmer", "bat"
    about = "Entrance a peasant to follow and feed you, or a knight to disarm him."
    does = "a peasant or knight is blind and follows you for {} turns; one of each. The peasant refills quickly"
    spreads = ", and the knights close to a knight are entranced with him"
    phrases = {"entrance": Phrase("{actor} {entrance|entrances} {target}.", "magenta", flash="~")}

    def terms(self, rules: TownRules, terms: ActionOffer) -> ActionOffer:
        about = self.does.format(rules.powers.mesmer_turns) + self.spreads * bool(rules.powers.mesmer_radius)
        return replace(terms, about=about, range=rules.powers.mesmer_range)

    def looks(self, rules: TownRules, usual: Looks) -> Looks:
        refills = f"He follows, blind, and regains 1 blood every {rules.powers.trance_refill} turns."
        looks = {"peasant": replace(usual["peasant"], name="thrall", glyph="p", about=refills)}
        for kind, look in usual.items():
            if kind.endswith(f":{UNAWARE}"):
                about = "He follows, blind. One blow kills him."
                looks[kind.partition(":")[0]] = replace(look, name=f"dazed {look.name}", about=about, attack=0)
            elif look.touch == "drink" and ":" not in kind and kind not in looks:
                about = "He follows, blind, and dies without a cry."
                looks[kind] = replace(look, name=f"dazed {look.name}", about=about)
        blind = {kind: replace(look, tone="magenta", vision=0, made_by=self.id) for kind, look in looks.items()}
        return {f"{kind}:{Entranced.state}": look for kind, look in blind.items()}

    def aims(self, night: AnyNight, vampire: Creature) -> Iterator[Pos]:
        near = night.rules.powers.mesmer_range + night.rules.vampire.move
        living = night.creatures.of_kind(*kinds(night, PREY), *kinds(night, GUARDS))
        return (npc.pos for npc in living if chebyshev(npc.pos, vampire.pos) <= near and not is_barred(night, npc.pos))

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        thrall = night.creatures.by_id.get(step.target)
        if thrall is None:
            vampire.blood += step.blood
            night.tell("spent", vampire, at=step.pos, private=True)
            return
        for other in night.creatures.of_kind(*kinds(night, GUARDS if thrall.kind in kinds(night, GUARDS) else PREY)):
            if isinstance(other.activity, Entranced) and other.activity.master == vampire.seat:
                other.begin(replace(other.activity, last_turn=night.turn))  # or a flock would feed its keeper at home
        knights = night.creatures.of_kind(*kinds(night, GUARDS))
        near = [npc for npc in knights if chebyshev(npc.pos, thrall.pos) <= night.rules.powers.mesmer_radius]
        for npc in near if thrall in near else [thrall]:
            night.tell("entrance", vampire, npc)
            npc.begin(Entranced(vampire.seat, night.turn + night.rules.powers.mesmer_turns - 1))
            night.state.watching.pop(npc.id, None)

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        gazed = (dry.creatures.by_id.get(step.target) for step in dry.steps if step.verb == self.id)
        if not any(npc and npc.kind == "peasant" for npc in gazed) or dry.view.you is None:
            return 0
        thralls = (thing for thing in dry.view.things if thing.state == Entranced.state)
        has_one = any(manhattan(thrall.pos, dry.view.you.pos) <= 2 for thrall in thralls)
        return 0 if has_one or stakes.has_enough or dry.rules.dawn - dry.turn <= THRALL_TURNS else THRALL

    def in_the_crypt(self) -> Bloodline:
        return _InTheCrypt()


class _InTheCrypt(Mesmer):
    does = "the Queen loses this turn: she neither moves, lays nor heals"
    spreads = ""
    phrases = {"hold": Phrase("{actor} {hold|holds} the Queen's gaze.", "magenta")}

    def looks(self, rules: TownRules, usual: Looks) -> Looks:
        return {}

    def aims(self, night: AnyNight, vampire: Creature) -> Iterator[Pos]:
        return (torso.pos for torso in night.creatures.of_kind(TORSO))

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        night.state.held_on = night.turn
        night.tell("hold", vampire)
        night.foretell("holds", "She loses this turn.")

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        return any(torso.state == RED for torso in dry.creatures.of_kind(TORSO))
