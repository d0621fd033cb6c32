"""Packs: a campaign, with the creatures, pieces and maps that it needs."""
