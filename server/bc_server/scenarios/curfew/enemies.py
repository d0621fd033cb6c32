"""The enemies of every town. A pack brings more."""

from bc_server.scenarios.curfew.content import CARRION, GUARDS, MUSTERS, WATCHES, Enemy
from bc_server.scenarios.curfew.minds import PATROLS, SHAMBLES

KNIGHT = Enemy(
    id="knight",
    mind=PATROLS,
    nature=(WATCHES, GUARDS, MUSTERS),
    about="He is watching you, and hits for {kind.attack}. Get out of sight.",
    dead=45,
    wounded=19,
    menace=1,
)
ZOMBIE = Enemy(id="zombie", mind=SHAMBLES, nature=(CARRION,), dead=20)

ENEMIES = (KNIGHT, ZOMBIE)
