"""Curfew's objective."""

from collections.abc import Iterable, Sequence

from bc_server.engine.dry_run import DryRun
from bc_server.scenarios.curfew.content import AnyNight, Objective
from bc_server.scenarios.ritual.army import army_marks
from bc_shared.grid import Pos
from bc_shared.view import Mark, Thing


def blood_held(night: AnyNight) -> int:
    """Poured or carried. In a dry run, friends who are not in it hold what they did as the turn began."""
    carried = {vampire.seat: vampire.blood for vampire in night.vampires()}
    if isinstance(night, DryRun):
        carried = {info.seat: info.blood for info in night.view.party} | carried
    return int(night.state.poured) + sum(carried.values())


def places_of_party(night: AnyNight) -> dict[int, Pos]:
    """By seat. In a dry run, friends who are not in it are where they were as the turn began."""
    told = {info.seat: info.at for info in night.view.party if info.at} if isinstance(night, DryRun) else {}
    return told | {vampire.seat: vampire.pos for vampire in night.vampires()}


class FillTheChalice(Objective):
    task = "Pour {goal}"

    def is_done(self, night: AnyNight) -> bool:
        return bool(night.state.poured >= night.state.goal)

    def vampires_have_moved(self, night: AnyNight) -> None:
        if self.is_done(night):
            night.outcome = "victory"
            night.foretell("wins", self.winning_words(night), "gold")

    def foresee(self, dry: DryRun) -> None:
        held = (dry.view.chalice.blood if dry.view.chalice else 0) + sum(info.blood for info in dry.view.party)
        if blood_held(dry) < dry.state.goal <= held and not dry.has_foretold("gives"):
            dry.foretell("short", "It spends blood that the goal needs.", "yellow")

    def winning_words(self, night: AnyNight) -> str:
        return "This wins the night."

    def lacking(self, night: AnyNight) -> str:
        return f"the chalice {night.state.goal - night.state.poured} short"

    def marks(self, night: AnyNight, seat: int, seen: Sequence[Thing]) -> Iterable[Mark]:
        return army_marks(night, seen)
