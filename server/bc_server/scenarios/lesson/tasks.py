"""What the lesson asks, in order: where each task is set, what stands there, and all that is said of it."""

from dataclasses import dataclass
from typing import Literal

from bc_shared.grid import Pos

Aim = Literal["reach", "drink", "pour", "strike", "fly"]
Slip = Literal["seen", "clawed", "drained"]
BySeat = tuple[Pos, Pos, Pos, Pos]

ASLEEP, SENTRY = "asleep", "sentry"
SIPS = 2


@dataclass(frozen=True)
class Prop:
    """A creature that keeps to its place. Seats that are given the same place share it."""

    kind: str
    places: BySeat
    state: str = ""


@dataclass(frozen=True)
class Task:
    topic: str
    aim: Aim
    keys: str  # the instruction on the screen: one row of 80 columns. {you} is the seat
    typed: str  # and in words. {steps} is this turn's way, {star} where the star lies, and {landing} a tile to fly to
    praise: str
    starts: BySeat
    follows_on: bool = False  # it begins wherever the task before it was done
    blood: int = 0  # carried as it begins
    star: BySeat | None = None
    prop: Prop | None = None
    slips: tuple[tuple[Slip, str], ...] = ()  # the mistakes that start it again, and what is said of each


def _column(x: int, middle: int) -> BySeat:
    return (x, middle), (x, middle + 1), (x, middle - 1), (x, middle + 2)


def _row(middle: int, y: int) -> BySeat:
    return (middle, y), (middle - 1, y), (middle + 1, y), (middle - 2, y)


def _shared(pos: Pos) -> BySeat:
    return pos, pos, pos, pos


TASKS = (
    Task(
        "Plan",
        "reach",
        "You are the {you}. Press the right arrow 3 times to plan a way to *, then Enter.",
        "Each turn you plan some steps and send them. The star is {star}. Steps: {steps}.",
        "That was a turn: you plan it, then it happens.",
        starts=_column(2, 2),
        star=_column(5, 2),
    ),
    Task(
        "Plan",
        "reach",
        "Reach the next *. A turn holds 5 steps, and Backspace undoes one.",
        "A turn holds 5 steps, and walls are in the way. The next star is {star}. Steps: {steps}.",
        "You walk like one of us. Now for supper.",
        starts=_column(5, 2),
        follows_on=True,
        star=_column(11, 2),
    ),
    Task(
        "Drink",
        "drink",
        "Walk into the sleeper P twice, then Enter. Each step into him is a sip.",
        "Drink 2 blood from the sleeper. Walk up to him, and each step into him is a sip. Steps: {steps}.",
        "Delicious. But blood counts only in the chalice.",
        starts=_column(14, 2),
        prop=Prop("peasant", _column(18, 2), ASLEEP),
    ),
    Task(
        "Pour",
        "pour",
        "Walk into the chalice C to pour. Tab plans the way for you; Enter goes.",
        "Step into the chalice to pour your blood. Steps: {steps}.",
        "Fill the chalice before dawn, and the night is won.",
        starts=_row(20, 6),
        blood=2,
    ),
    Task(
        "Strike",
        "strike",
        "Walk into the zombie Z to strike it. Do not stop on a red × tile: it bites.",
        "Step into the zombie to strike it. Do not stop short, or it strikes first.",
        "Down it goes. The living are harder: they have eyes.",
        starts=_row(21, 12),
        prop=Prop("zombie", _row(21, 15)),
        slips=(("clawed", "You stopped in its reach, so it struck first. Again!"),),
    ),
    Task(
        "Hide",
        "reach",
        "Sneak to the *. Cross the yellow ° tiles, but never end a turn on one.",
        "Sneak to the star, {star}. You may cross watched tiles, but never end a turn on one. "
        "Steps to the next shadow: {steps}.",
        "Unseen! Now for the art of leaving a peasant alive.",
        starts=((17, 14), (17, 15), (17, 13), (17, 12)),
        star=_shared((7, 14)),
        prop=Prop("knight", _shared((12, 12)), SENTRY),
        slips=(("seen", "Seen! Dash across, and stop where a wall hides you. Again!"),),
    ),
    Task(
        "Spare",
        "drink",
        "Plan 3 sips from P and read the warning below. Backspace one, then Enter.",
        "Take two sips and spare him: the third would kill.",
        "He swoons, sees nothing, and refills for another visit.",
        starts=_column(5, 14),
        prop=Prop("peasant", _column(3, 14), ASLEEP),
        slips=(("drained", "The third sip kills, and his scream raises the alarm. Again!"),),
    ),
    Task(
        "Ambush",
        "strike",
        "The small k has not seen you. Dash round the wall and into him, in one turn.",
        "The knight has not seen you. Round the wall and strike him, all in one turn.",
        "Ambush! One blow kills a knight who is not watching you.",
        starts=((4, 10), (3, 10), (2, 10), (1, 10)),
        blood=2,
        prop=Prop("knight", _shared((5, 7))),
        slips=(("seen", "You stopped in his sight, and a watching knight fights. Again!"),),
    ),
    Task(
        "Fly",
        "fly",
        "No way out but up! Press f to be a bat, Enter to pick a tile, Enter to go.",
        "No way out but up! For 1 blood, fly over the wall as a bat. Type bat {landing}, or on a screen press f.",
        "Home, for the price of 1 blood.",
        starts=_column(13, 8),
        blood=3,
    ),
    Task(
        "Fly",
        "pour",
        "Pour the rest into the chalice C, and put out the sun.",
        "Pour the rest into the chalice, and put out the sun. Steps: {steps}.",
        "The chalice takes it all.",
        starts=_column(17, 8),
        follows_on=True,
        blood=2,
    ),
)

TOPICS = tuple(dict.fromkeys(task.topic for task in TASKS))
FIRST_OF_STEALTH = next(index for index, task in enumerate(TASKS) if task.topic == "Hide")
