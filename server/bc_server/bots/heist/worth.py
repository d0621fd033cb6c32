"""What things are worth to a heist's bot, in blood. They were found by playing many games."""

CARRIED = 0.92
SPARE, MOST_SPARE = 0.3, 3  # beyond the goal
ENOUGH = 12.0  # once the party holds the goal
VICTORY = 200.0
DEATH = 16.0
WOUND = 0.45  # for each HP, and more for each further one
ALARM = 0.4
KNIGHT = 0.5  # who is still alive
WATCHED = 0.5
UNSHARED = 0.6  # for each blood that a friend could have had too
FUSS = 0.05  # a knock or a power that does nothing

# What draws it from afar: a share of the blood, which halves at so many steps.
HASTE = 0.12  # for each step to the one that draws most
HALVES_AT = 14
BEST_LURE, EVERY_LURE = 0.55, 0.12
A_MARK, A_FEAST, A_SHUT_HOME = 1.3, 1.3, 0.6  # each multiplies the blood
NEARER_A_FRIEND = 0.5
GUARDED, SHUT = 5, 5  # steps that a guard at his post, or a door, is as bad as
GRAVE = 6.0
HOMING = 12.0  # a gift that takes it home, while there is night left to use it in
ERRAND, ERRAND_DRAWS = 16.0, 20.0
PINGED, PING, PING_TURNS = 3.0, 12.0, 8  # what multiplies a lure; the blood that a bare tile counts as

HOME_MARGIN, LAST_CHANCE = 2.5, 1.0  # turns in hand for the walk home: with enough, and while still short
WAY_HOME = 2.0  # for each turn of it, with nothing else to do
FUTURE_TURNS = 12  # with fewer left, the alarm matters less
SOONER = 0.3  # how much each turn on the way counts, against the last

# A person's mark: one that they are within so many steps of, or within so many and coming.
AT_THE_DOOR, ON_THE_WAY = 8, 18
