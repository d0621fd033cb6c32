"""What the lesson asks, in order: where each task is set, who is there, and all that is said of it."""

from dataclasses import dataclass
from typing import Literal

from bc_shared.grid import Pos

Aim = Literal["reach", "drink", "pour", "enter", "get past", "fly home"]
Slip = Literal["spotted", "drain"]  # events
BySeat = tuple[Pos, Pos, Pos, Pos]


@dataclass(frozen=True)
class Cue:
    """What to do this turn."""

    keys: str  # on the screen: one row of 80 columns. {you} is the seat
    typed: str  # and in words. {where} is where the goal lies, and {order} what to type
    goal: BySeat  # a tile to stand on, or something to step into
    action: str = ""  # the one that is on offer, and that the turn should begin with


@dataclass(frozen=True)
class Task:
    topic: str
    aim: Aim
    cues: tuple[Cue, ...]  # `guidance.cue_for` picks one
    praise: str
    starts: BySeat
    follows_on: bool = False  # it begins wherever the task before it was done
    blood: int = 0  # carried as it begins, at least
    prop: BySeat | None = None  # where its creature is drawn. Seats that are given the same place share him
    slips: tuple[tuple[Slip, str], ...] = ()  # the mistakes that start it again, and what is said of each


def _column(x: int, middle: int) -> BySeat:
    return (x, middle), (x, middle + 1), (x, middle - 1), (x, middle + 2)


def _row(middle: int, y: int) -> BySeat:
    return (middle, y), (middle - 1, y), (middle + 1, y), (middle + 2, y)


def _by_homes(x: int) -> BySeat:
    return (x, 3), (x, 5), (x, 1), (x, 7)


def _shared(pos: Pos) -> BySeat:
    return pos, pos, pos, pos


_CHALICE, _MARK = _shared((19, 4)), _shared((15, 7))

# A save holds a place in this list.
TASKS = (
    Task(
        "Plan",
        "reach",
        (
            Cue(
                "You are the {you}. Press the right arrow 3 times to plan a way to X, then Enter.",
                "Each turn you plan some steps and send them. The X is {where}. Type {order}.",
                _column(5, 2),
            ),
            Cue(
                "Plan a way to the X with the arrows, so that it ends there. Then Enter.",
                "End a turn on the X, which is {where}. Type {order}.",
                _column(5, 2),
            ),
        ),
        "That was a turn: you plan it, then it happens.",
        starts=_column(2, 2),
    ),
    Task(
        "Plan",
        "reach",
        (
            Cue(
                "Reach the next X. A turn holds 5 steps, and Backspace undoes one.",
                "A turn holds 5 steps, and walls are in the way. The next X is {where}. Type {order}.",
                _column(11, 2),
            ),
        ),
        "You walk like one of us. Now for supper.",
        starts=_column(5, 2),
        follows_on=True,
    ),
    Task(
        "Sip",
        "drink",
        (
            Cue(
                "Each step into S is a sip. Press Right 5 times, read the warning, undo one.",
                "Each step into the sleeper is a sip. Take 3 and spare him, since the last kills. Type {order}.",
                _column(15, 2),
            ),
        ),
        "Spared, he is silent. But blood counts only in the chalice.",
        starts=_column(13, 2),
        prop=_column(15, 2),
        slips=(("drain", "The last sip kills, and his scream raises the alarm. Again!"),),
    ),
    Task(
        "Pour",
        "pour",
        (
            Cue(
                "Walk into the chalice C to pour. Tab plans the shortest way; Enter goes.",
                "Step into the chalice to pour your blood. Type {order}.",
                _CHALICE,
            ),
        ),
        "Fill the chalice before dawn, and the night is won.",
        starts=_column(17, 3),
        blood=3,
    ),
    Task(
        "Visit",
        "enter",
        (
            Cue(
                "You cannot enter a home uninvited. Walk into the door + on your right: knock.",
                "You cannot enter a home uninvited. Step into its door, {where}, to knock. Type {order}.",
                _by_homes(22),
            ),
            Cue(
                "The householder H has come to the door. Step into him to bite, and spare him.",
                "The householder has come to the door. Bite him, and spare him. Type {order}.",
                _by_homes(22),
            ),
            Cue(
                "He has invited you in, and your friends too. Walk in to the X.",
                "He has invited you in, and your friends too. Walk in. Type {order}.",
                _by_homes(23),
            ),
        ),
        "A home is a quiet meal, and nobody outside can see in.",
        starts=_by_homes(20),
        prop=_by_homes(24),
    ),
    Task(
        "Hide",
        "reach",
        (
            Cue(
                "G sees far in lamplight, but not in the dark. Go to X; never stop on ° or ¤.",
                "The guard sees far in lamplight, but only 2 tiles into the dark. Sneak to the X, {where}. "
                "You may cross watched tiles, but never end a turn on one. Type {order}.",
                _row(22, 17),
            ),
        ),
        "Unseen! In the dark, eyes reach only 2 tiles. But patrols move.",
        starts=_row(22, 9),
        prop=_shared((17, 13)),
        slips=(("spotted", "Seen! Cross marked tiles freely, but stop in the dark. Again!"),),
    ),
    Task(
        "Hide",
        "reach",
        (
            Cue(
                "Arrows show the patrol k's next move. Hide in the nook as he passes; reach X.",
                "A patrol's next move is shown, and all that he will see on the way is watched. "
                "Let him by at the nook in the north wall, and reach the X, {where}. Type {order}.",
                _column(1, 15),
            ),
        ),
        "He never knew. The richest blood, though, is behind a guard.",
        starts=_column(15, 15),
        prop=_shared((4, 16)),
        slips=(("spotted", "Seen! All that he will see on his way is marked. Again!"),),
    ),
    Task(
        "Knock",
        "get past",
        (
            Cue(
                "The guard G blocks the door, and only a noise will move him. Go to the X.",
                "A guard blocks the door, and only a noise will move him. Go to the X, {where}. Type {order}.",
                ((2, 7), (1, 7), (2, 6), (1, 6)),
            ),
            Cue(
                "Press Shift+K to knock here. Then, before Enter, plan on to the X to hide.",
                "Knock, and he comes to this tile. So walk on and hide, in the same turn. Type {order}.",
                ((3, 10), (1, 11), (2, 10), (1, 10)),
                "knock",
            ),
            Cue(
                "He is off his post. Sneak round him to the X, or step into him: an ambush.",
                "He is off his post. Step into him for an ambush, or sneak round him to the X, {where}. Type {order}.",
                ((9, 6), (9, 8), (9, 6), (9, 8)),
            ),
            Cue(
                "A friend has drawn the guard out. Wait at the X; then it is your turn.",
                "A friend has drawn the guard out. Wait at the X, {where}; then it is your turn. Type {order}.",
                _row(2, 11),
            ),
        ),
        "Past him! Slipping by is silent; killing him raises the alarm.",
        starts=_row(2, 11),
        prop=_shared((8, 7)),
        slips=(("spotted", "Seen! Stop only where the line below says unseen. Again!"),),
    ),
    Task(
        "Feast",
        "drink",
        (
            Cue(
                "Dash into the mark $ for up to 3 sips. Friends beside him all drink each sip.",
                "A mark's sips are 3 blood each, and friends beside him all drink every one. "
                "Dash in, and spare him. Type {order}.",
                _MARK,
            ),
        ),
        "3 blood a sip, for every friend beside him. So go in together!",
        starts=_column(12, 7),
        prop=_MARK,
        slips=(
            ("drain", "A mark's last sip kills too, and he screams. Again!"),
            ("spotted", "Seen! Bite him as you go in, and he swoons at once. Again!"),
        ),
    ),
    Task(
        "Fly",
        "fly home",
        (
            Cue(
                "No way out but up! Press f to be a bat, Enter to pick a tile, Enter to go.",
                "No way out but up! For 1 blood, fly over the wall as a bat. Type {order}.",
                _CHALICE,
                "bat",
            ),
            Cue(
                "Home, for 1 blood. Pour the rest into the chalice C, and put out the sun.",
                "Home, for 1 blood. Pour the rest into the chalice, and put out the sun. Type {order}.",
                _CHALICE,
            ),
        ),
        "The chalice takes it all.",
        starts=_column(14, 7),
        follows_on=True,
        blood=3,
    ),
)

TOPICS = tuple(dict.fromkeys(task.topic for task in TASKS))
