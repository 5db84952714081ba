"""Ranges of hands. `hands` has what a range is, and `starting` the two-card words like `ATs+`."""

from cardodds.cards.ranges.hands import HandRange, Patterns
from cardodds.cards.ranges.starting import StartingHand, card_pairs, read_range, spell_hand

__all__ = ["HandRange", "Patterns", "StartingHand", "card_pairs", "read_range", "spell_hand"]
