"""The thin side: it keeps a view up to date, shows it, and sends orders. It holds no rules."""
