"""The mist calls a cloud."""

from msgspec.structs import replace

from bc_server.engine.creatures import Creature
from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import AnyNight, Bloodline, Looks, Stakes
from bc_server.scenarios.curfew.rules import Cloud, TownRules
from bc_server.scenarios.curfew.townsfolk import fog, vision_of
from bc_server.scenarios.queen.guards import VERMIN
from bc_shared.legend import Look, Phrase
from bc_shared.orders import Step
from bc_shared.trails import displacement
from bc_shared.view import ActionOffer

WORTH_A_CLOUD = 3  # vermin


class Mist(Bloodline):
    id, kin = "mist", "wolf"
    about = "Call a cloud that hides you and your friends, and blinds knights."
    does = "a cloud for {} turns: nobody in it sees or is seen, and no scream leaves it"
    inside = "Nobody in it sees or is seen, and no scream leaves it."
    phrases = {"mist": Phrase("{actor} {call|calls} the mist.", "magenta")}

    def terms(self, rules: TownRules, terms: ActionOffer) -> ActionOffer:
        own = rules.powers
        return replace(terms, about=self.does.format(own.mist_turns), range=own.mist_range, radius=own.mist_radius)

    def looks(self, rules: TownRules, usual: Looks) -> Looks:
        return {"mist": Look("mist", "~", "blue", self.inside, layer=0, tint="mist", made_by=self.id)}

    def cast(self, night: AnyNight, vampire: Creature, step: Step) -> None:
        night.state.clouds.append(Cloud(step.pos, night.turn + night.rules.powers.mist_turns - 1))
        night.tell("mist", vampire)
        mist, by_id = fog(night), night.creatures.by_id
        for guard_id, watched_id in list(night.state.watching.items()):
            if (guard := by_id.get(guard_id)) and (watched := by_id.get(watched_id)):
                dx, dy = displacement(watched.trail)  # he has his eye on where it stood as the turn began
                start = watched.pos[0] - dx, watched.pos[1] - dy
                if not vision_of(night, guard).sees(night.board, guard.pos, start, mist):
                    del night.state.watching[guard_id]

    def recall(self, dry: DryRun) -> None:
        dry.state.clouds = [Cloud(pos, dry.turn, radius=0) for pos in dry.view.marked(self.id)]

    def in_the_crypt(self) -> Bloodline:
        return _InTheCrypt()


class _InTheCrypt(Mist):
    does = "a cloud that kills the roaches, eggs and seeps that stop in it"
    inside = "Roaches, eggs and seeps die in it."
    phrases = {**Mist.phrases, "chokes": Phrase("{actor} chokes in the mist.", flash="x")}

    def vampires_have_moved(self, night: AnyNight) -> None:
        mist = fog(night)
        for creature in night.creatures.of_kind(*VERMIN):
            if creature.pos in mist:
                night.tell("chokes", creature)
                night.remove(creature)

    town_has_moved = vampires_have_moved

    def worth(self, dry: DryRun, stakes: Stakes) -> float:
        return sum(news.event.kind == "chokes" for news in dry.news) >= WORTH_A_CLOUD
