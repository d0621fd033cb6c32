"""How the night is summed up: what happened, the score, what raised the alarm, and what to try next."""

from collections import Counter

from bc_server.scenarios.curfew.alarm import DRAINED, REMEMBERED, SEEN, VANGUARD
from bc_server.scenarios.curfew.contents import contents
from bc_server.scenarios.curfew.rules import Curfew

FULL_CHALICE, WIN, SPARE_TURN, SQUAD = 500, 500, 20, -50


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def score(night: Curfew) -> int:
    state = night.state
    points = FULL_CHALICE * min(state.poured, state.goal) // state.goal
    if night.outcome == "victory":
        points += WIN + SPARE_TURN * (night.rules.dawn - night.turn)
    return max(0, points + SQUAD * state.squads)


def epilogue(night: Curfew) -> tuple[str, str]:
    short = night.state.goal - night.state.poured
    if night.outcome == "victory":
        spare = night.rules.dawn - night.turn
        when = f"with {count(spare, 'turn')} to spare" if spare else "as the army reaches the gates"
        return "Victory", f"The chalice brims {when}, and the sun never rises."
    if night.outcome == "dawn":
        return "Dawn", f"The Order's army follows its vanguard in, with the chalice {short} short."
    return "Slain", f"The last of you falls on turn {night.turn}, with the chalice {short} short."


def advice(night: Curfew) -> tuple[str, str]:
    deeds = sum((Counter(seat.deeds) for seat in night.seats), Counter[str]())
    causes = Counter(night.state.causes)
    words = {SEEN: "from being seen", DRAINED: "from screams", VANGUARD: "from the vanguard"}
    words[REMEMBERED] = "from those you killed on other nights"
    words |= {cause: text for each in contents(night.stage).all for cause, text in each.causes.items()}
    parts = ", ".join(f"{amount} {words[cause]}" for cause, amount in causes.most_common())
    squads = count(night.state.squads, "squad") if night.state.squads else "no squad"
    alarm = f"Alarm: {parts}. It brought {squads}." if parts else "No alarm was raised."
    return alarm, f"Next time: {_tip(night, deeds, causes)}"


def _tip(night: Curfew, deeds: Counter[str], causes: Counter[str]) -> str:
    """For the costliest habit of this night."""
    state, limit = night.state, night.rules.alarm.limit
    carried = sum(vampire.blood for vampire in night.vampires())
    if night.outcome == "victory":
        return "try another bloodline, or a harder night. Each spare turn scores, and each squad costs."
    if night.outcome == "dawn" and state.poured + carried >= state.goal:
        return "start for home sooner. You held enough, but it counts only in the chalice."
    if causes[DRAINED] >= max(causes[SEEN], limit):
        return "leave each peasant his last sip. He swoons quietly, and refills for another visit."
    if causes[SEEN] >= 2 * limit:
        return "end your turns off the watched tiles. Walls hide you, and you may cross any tile on the way."
    if deeds["Deaths"] and not deeds["Ambushes"]:
        return "strike knights who are not watching you, and they die at one blow. Run from those who are."
    if deeds["Lost"] * 4 >= state.goal:
        return "pour before you take risks. What you carry dies with you."
    if tip := next(filter(None, (each.tip(night, deeds) for each in contents(night.stage).shared)), ""):
        return tip
    if not deeds["Powers"]:
        return "use your bloodline's power, on f. One blood is cheap for a dead knight or a way out."
    return "keep feeding. Come back to the bitten once they have refilled, and drain freely in the last turns."
