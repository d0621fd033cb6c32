"""What every night of the chronicle says of itself."""

from msgspec.structs import replace

from bc_server.scenarios.chronicle.ending import words_of
from bc_server.scenarios.chronicle.rules import ALARM_A_DEATH, Tale
from bc_server.scenarios.curfew.contents import Contents
from bc_shared.legend import Legend


def in_the_tale(usual: Legend, tale: Tale, contents: Contents, goal: int = 0) -> Legend:
    place = words_of(tale)
    tonight = f"{contents.objective.task.format(goal=goal)}. {place.about}".strip()
    more_nights = (
        f"THE CHRONICLE: this is night {tale.night} of {tale.nights}. Blood beyond the goal, poured or carried, buys "
        f"gifts. Each one whom you drain adds {ALARM_A_DEATH} to the last night's alarm."
    )
    return replace(
        usual,
        title=f"Night {tale.night}: {place.name}",
        story=tuple(filter(None, (place.story, tonight if place.job else place.about))),
        forfeit="That loses the whole chronicle." if tale.is_last else "It counts as a lost night.",
        help=(f"TONIGHT: {tonight}", *([more_nights] * (not tale.is_last)), *usual.help),
        kit={gift.name: gift.about for gift in contents.gifts.values()},
    )
