"""The Legged Queen: a boss of nine tiles, and everything that lives in her hall."""
