"""The built-in functions of cards, as graph nodes over views. Start at `built_ins`."""
