"""The bot for furnished towns. It looks a few turns ahead, by playing them with the real rules."""
