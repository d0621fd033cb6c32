"""Pure, deterministic mechanics that know no scenario."""
