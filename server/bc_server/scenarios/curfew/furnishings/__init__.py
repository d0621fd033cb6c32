"""What a Curfew map may hold besides walls and wanderers. Each is only in a night whose map or rules ask for it."""

from bc_server.scenarios.curfew.furnishings.dark import Dark, Lamps
from bc_server.scenarios.curfew.furnishings.homes import AtTheDoor, GoingBack, Sleeper
from bc_server.scenarios.curfew.furnishings.knock import Knock
from bc_server.scenarios.curfew.furnishings.marks import Marks
from bc_server.scenarios.curfew.furnishings.scenery import Scenery
from bc_server.scenarios.curfew.furnishings.watch import GUARD, PATROL, DeathCry, RollCall, Rounds

# The dark is last, since it shades the terrain that the others lay.
FURNISHINGS = (PATROL, GUARD, Rounds(), DeathCry(), RollCall(), Marks(), Sleeper(), Knock(), Scenery(), Lamps(), Dark())
ACTIVITIES = (AtTheDoor, GoingBack)

GLYPHS = {
    glyph: name
    for each in FURNISHINGS
    for glyph, name in [(each.glyph, each.id), *((glyph, look.name) for glyph, look in each.tiles.items())]
    if glyph
}
