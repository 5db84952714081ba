"""Words with two meanings, told apart by their neighbours."""

from cardodds.english.meaning import Token
from cardodds.english.rules.rewriting import Rules

RULES = Rules()

_HAVE = Token("VERB", "have")


RULES.add(
    "(OF | WHO | VERB:be | OPPONENTS | PLAYERS) HOLDING", lambda found: [found.tokens[0], _HAVE]
)
RULES.add("HOLDING", lambda _: Token("WITH"))
RULES.add("ALLIN(?= SUIT | ANYSUIT | HAND | HOLE)", lambda _: [Token("ALL"), Token("IN")])
RULES.add("ALLIN", lambda found: [] if "flop" in found.game.zones else None)
RULES.add("OFF(?= OF? (A | DECK | TOP | NUM))", lambda _: Token("IN"))
RULES.add("OFF", lambda _: Token("OFFSUIT"))
RULES.add("THEY(?= ALL? (VERB:be | BOTH | ALL))", lambda _: Token("IT"))
RULES.add("THEY", lambda _: Token("WHO", "they"))
RULES.add("DRAWS", lambda _: Token("VERB", "draw"), not_after="NUM")
