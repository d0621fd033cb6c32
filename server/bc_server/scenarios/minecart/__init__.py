"""Minecart Massacre: a deathmatch on a mining platform above lava."""
