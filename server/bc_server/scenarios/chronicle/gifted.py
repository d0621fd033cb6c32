"""What gifts do in the crypt as well as in town: to powers, to the way home, and to what a kill or a drink yields."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bc_server.bots.chronicle import traits as t
from bc_server.engine.actions import Action
from bc_server.engine.creatures import Creature
from bc_server.scenarios.chronicle import gifts
from bc_server.scenarios.chronicle.rules import FULLEST_PURSE, WINNERS_SHARE, AnyNight, NightState
from bc_server.scenarios.curfew.powers import bloodline
from bc_server.scenarios.ritual.town import survey
from bc_server.scenarios.ritual.vampires import pour
from bc_shared.legend import Phrase
from bc_shared.orders import Step
from bc_shared.view import ActionOffer, Remark, View

CARRION = ("zombie", "hound", "roach")

PHRASES = {
    "recall": Phrase("{actor} {sink|sinks} into the earth, and {rise|rises} by the chalice.", "magenta"),
    "gift-blood": Phrase("{detail}: {amount} more blood.", "red", adds_up=True),
    "dread": Phrase("Dread stills the town. Alarm -{amount}.", "green"),
}


def for_those_who_have_it(power: Action) -> Action:
    """By their bloodline or by Second Blood, and free with Old Blood. An order holds one power."""

    def offer(night: AnyNight, vampire: Creature, usual: ActionOffer) -> ActionOffer | None:
        own = bloodline(night, vampire.seat)
        is_second = usual.name == gifts.SECOND_BLOODLINE[own] and gifts.can_use(night, vampire.seat, t.KIN)
        terms = power.offer(night, vampire, usual) if usual.name == own or is_second else None
        if terms is None:
            return None
        if gifts.can_use(night, vampire.seat, t.OLD_BLOOD):
            terms = replace(terms, blood=0, about=terms.about.replace(f"for {terms.blood} blood", "for nothing"))
        return replace(terms, key="v" if is_second else terms.key, slot="power")

    def effect(night: AnyNight, vampire: Creature, step: Step) -> None:
        if gifts.can_use(night, vampire.seat, t.OLD_BLOOD):
            gifts.use(night, vampire.seat, t.OLD_BLOOD)
        if step.verb != bloodline(night, vampire.seat):
            gifts.use(night, vampire.seat, t.KIN)
        power.effect(night, vampire, step)

    return Action(power.terms, effect, offer)


def _recall(night: AnyNight, vampire: Creature, step: Step) -> None:
    chalice = survey(night.board).chalice
    gifts.use(night, vampire.seat, t.RECALL)
    night.creatures.relocate(vampire, night.nearest_free(chalice) or vampire.pos)
    vampire.trail = ""  # it went by no path
    night.tell("recall", vampire)
    pour(night, vampire, replace(step, pos=chalice))


RECALL = Action(
    ActionOffer("recall", "b", "once a night, rise by the chalice and pour; it ends your turn", cost=1, final=True),
    _recall,
    lambda night, vampire, terms: terms if gifts.can_use(night, vampire.seat, t.RECALL) else None,
)


def claim_spoils(night: AnyNight) -> None:
    """What gifts add to the kills and drinks of the moves just made."""
    vampires = {vampire.label: vampire for vampire in night.vampires()}
    for event in [news.event for news in night.news]:
        if (vampire := vampires.get(event.actor)) is None:
            continue
        if event.kind == "heal" and gifts.can_use(night, vampire.seat, t.LEECH):
            _tell_of(night, vampire, t.LEECH, event.amount)
            vampire.blood += event.amount
        elif event.kind in ("kill", "trample") and event.target in CARRION:
            reward(night, vampire, t.CARRION, 1)
        elif event.kind == "ambush":
            reward(night, vampire, t.TROPHY, gifts.TROPHY_BLOOD)
            _spread_dread(night, vampire)


def reward(night: AnyNight, vampire: Creature, gift: str, blood: int) -> None:
    """If they have the gift. A gift's blood is always carried, and heals nothing."""
    if gifts.can_use(night, vampire.seat, gift):
        _tell_of(night, vampire, gift, blood)
        night.credit(vampire, "Drank", blood)
        vampire.blood += blood


def _tell_of(night: AnyNight, vampire: Creature, gift: str, blood: int) -> None:
    gifts.use(night, vampire.seat, gift)
    night.tell("gift-blood", vampire, amount=blood, detail=gifts.GIFTS[gift].name, private=True)


def _spread_dread(night: AnyNight, vampire: Creature) -> None:
    state = night.state
    if isinstance(state, NightState) and state.alarm and gifts.can_use(night, vampire.seat, t.DREAD):
        calmed = min(state.alarm, gifts.DREAD_CALM)
        state.alarm -= calmed
        gifts.use(night, vampire.seat, t.DREAD)
        night.tell("dread", vampire, amount=calmed, public=True)


def blood_held(night: AnyNight) -> int:
    return night.state.poured + sum(vampire.blood for vampire in night.vampires())


def spare_blood(held: int, goal: int, party: int) -> int:
    """Each player's share of what the party holds beyond the goal, as far as an empty purse could take it."""
    return min(FULLEST_PURSE - WINNERS_SHARE, max(0, held - goal) // party)


def spare_note(night: AnyNight, goal: int) -> Iterator[str]:
    held = blood_held(night)
    if held >= goal and not night.rules.tale.is_last:
        yield f"Spare for gifts: {spare_blood(held, goal, len(night.seats))}"


def remarks(view: View, steps: Sequence[Step], full_hp: int, gained: int = 0) -> Iterator[Remark]:
    """On the blood that a plan leaves its vampire carrying. `gained` is what gifts add to its sips."""
    you, traits, chalice = view.you, view.hud.traits, view.chalice
    assert you and chalice
    sips = sum(step.touch == "drink" or step.verb == "siphon" for step in steps)
    healed = min(sips, full_hp - you.hp)
    if healed and t.LEECH in traits:
        yield Remark(t.LEECH, f"Leech: heals {healed}, and you keep it.", "green")
        healed = 0
    if t.OLD_BLOOD in traits and any(step.verb in gifts.SECOND_BLOODLINE for step in steps):
        yield Remark(t.OLD_BLOOD, "Old Blood pays.", "green")
    carried = you.blood + sips + gained - healed - sum(step.blood for step in steps)
    if pours := [index for index, step in enumerate(steps) if step.verb in ("pour", "recall")]:
        sips_after = sum(step.touch == "drink" or step.verb == "siphon" for step in steps[pours[-1] :])
        poured = carried - sips_after - (gained if sips_after else 0)
        keeps_it = not any(step.verb == "give" for step in steps)
        if keeps_it and chalice.blood + poured >= chalice.goal and t.MORE_NIGHTS in traits:
            held = chalice.blood + carried + sum(info.blood for info in view.party if info.seat != you.seat)
            spare = spare_blood(held, chalice.goal, len(view.party))
            yield Remark("wins", f"This wins the night, with {spare} spare for gifts.", "gold")
    elif t.FLEET in traits and you.blood < gifts.LIGHT_LOAD <= carried:
        yield Remark(t.FLEET, "Too heavy for Light Foot.", "yellow")
