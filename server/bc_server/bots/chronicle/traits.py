"""The ids in a view's `traits`. A gift is listed only on a turn when it can be used."""

# The night's own.
FAIR, PLAGUE, GARRISON, SIEGE = "fair", "plague", "garrison", "siege"
MORE_NIGHTS = "more-nights"  # so spare blood is worth having, and the dead are counted

# Gifts.
HUSH = "silent-drain"
KIN = "second-blood"
OLD_BLOOD = "old-blood"
FLEET = "light-foot"
SHADOW = "shadow"
SWEET = "sweet-venom"
CARRION = "carrion"
TROPHY = "heart-eater"
DREAD = "dread"
RECALL = "grave-call"
HEARTBEAT = "heartbeat"
LEECH = "leech"
SIPHON = "long-fang"
RIPOSTE = "riposte"
