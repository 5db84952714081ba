"""The name of the game, and when it was played."""

from cardodds.english.meaning import Token
from cardodds.english.rules.parts import last, setting
from cardodds.english.rules.rewriting import Rules

RULES = Rules()

RULES.add("(IN | OF) A? (GAME | FORMAT)(?! HAND | DECK | DEALS | ADEAL | PLAYERS | ZONE)", last)
RULES.add(
    "(NUM | A | NO | ORMORE) FORMAT:pokemon(?! DECK | HAND | NUM | NAME | OPENING)",
    lambda found: [*found.tokens, Token("NAME", "pokemon")],
)
RULES.add("NUM FORMAT:magic CARD", lambda found: [found.tokens[0], Token("NAME", "magic")])
RULES.add("GAME", lambda found: setting(game=found["GAME"]))
RULES.add("FORMAT", lambda found: setting(format=found["FORMAT"]))
RULES.add("PAST", lambda _: setting(past=True))
