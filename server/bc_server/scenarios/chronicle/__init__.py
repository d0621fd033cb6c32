"""The chronicle's nights: Curfew with gifts, twists and the Order's answers, and a crypt of its own."""
